// The warnings of an agreement that proves little.
#pragma once

#include <vector>

#include "judge/inspection.h"
#include "model/report.h"

namespace assay {

// `candidate` is null in a run without any.
std::vector<Warning> output_warnings(const Inspection& reference, const Inspection* candidate);

std::optional<Warning> thin_output_warning(const Inspection& reference, const CheckSpec& spec);

// If a sanitizer reported something, although the program may have gone on and exited 0.
std::optional<Warning> sanitizer_warning(const Capture& capture, bool streams_are_merged);

}  // namespace assay
