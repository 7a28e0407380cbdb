#pragma once

#include "compare/input.h"
#include "compare/survey.h"

namespace assay {

// survey_output() for every format but text.
Survey survey_fields(Input& input, const Reading& reading, uint64_t enough_numbers);

}  // namespace assay
