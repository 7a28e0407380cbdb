// The warnings of an agreement that proves little.
#pragma once

#include <vector>

#include "judge/inspection.h"
#include "model/report.h"

namespace assay {

// `candidate` is null in a run without any.
std::vector<Warning> output_warnings(const Inspection& reference, const Inspection* candidate);

Warning overflow_warning(const std::string& output, const std::string& place);

// For a file of the reference that the candidate did not write alike, unless `rerun` did not
// either.
std::optional<Warning> uncompared_file_warning(const Capture& reference, const Capture& candidate,
                                               const std::optional<Capture>& rerun,
                                               const CheckSpec& spec);

std::optional<Warning> thin_output_warning(const Inspection& reference, const CheckSpec& spec);

// If a sanitizer reported something, although the program may have gone on and exited 0.
std::optional<Warning> sanitizer_warning(const Capture& capture, bool streams_are_merged);

}  // namespace assay
