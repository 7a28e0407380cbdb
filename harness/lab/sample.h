// The one way from a run to a timing sample.
#pragma once

#include <optional>

#include "lab/bench.h"
#include "model/capture.h"
#include "model/rule.h"
#include "timing/samples.h"
#include "timing/sampling.h"

namespace assay {

// The sample of a run that did not fail. If the mode has a timer that the program did not print,
// there is no sample, and the capture gets that as its failure.
std::optional<Sample> take_sample(Capture& capture, const Mode& mode);

Metering metering_for(const SampleRequest& request);

// Whether the mode's headline is the count of instructions, and this machine can take it.
bool can_count(const Mode& mode);

// For `timing: {of: build}`: one more build from a clean copy, as if it were a run with no output.
Capture time_build(Bench& bench, const Mode& mode, const Side& side, const Variant& variant,
                   Metering metering);

}  // namespace assay
