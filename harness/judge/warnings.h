// The warnings of an agreement that proves little.
#pragma once

#include <vector>

#include "judge/inspection.h"
#include "model/report.h"

namespace assay {

// The doubts `open-scope` and `emptied-output`. `candidate` is null in a run that has none.
std::vector<Warning> output_warnings(const Inspection& reference, const Inspection* candidate);

Warning overflow_warning(const std::string& output, const std::string& place);

// The doubt `uncompared-file`, for a file that is no output and that differs between the sides. A
// file that also differs in `rerun`, the reference's second run, is only noise.
std::optional<Warning> uncompared_file_warning(const Capture& reference, const Capture& candidate,
                                               const std::optional<Capture>& rerun,
                                               const CheckSpec& spec);

std::optional<Warning> thin_output_warning(const Inspection& reference, const CheckSpec& spec);

// If a sanitizer reported something, although the program may have gone on and exited 0.
std::optional<Warning> sanitizer_warning(const Capture& capture, bool streams_are_merged);

}  // namespace assay
