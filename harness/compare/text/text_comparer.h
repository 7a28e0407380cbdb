#pragma once

#include "compare/bounds_finder.h"
#include "compare/findings.h"
#include "compare/input.h"

namespace assay {

// The verdict takes one reading from front to back, so either side may be a pipe.
Findings compare_text(Input& expected, Input& actual, const Terms& terms);

}  // namespace assay
