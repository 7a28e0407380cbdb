// The one way from a run to a timing sample.
#pragma once

#include <optional>

#include "model/capture.h"
#include "model/rule.h"
#include "timing/samples.h"

namespace assay {

// Of a run that did not fail. If the mode's timer is not in what the program itself printed, there
// is none, and the capture gets that as its failure.
std::optional<Sample> take_sample(Capture& capture, const Mode& mode);

}  // namespace assay
