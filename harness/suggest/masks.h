// Writes the steps that hide the noisy values of one output. Each is tried on every run, and is
// kept only if it hides those values and not a character more.
#pragma once

#include <vector>

#include "compare/steps/lines.h"
#include "suggest/noise/noisy_lines.h"
#include "suggest/suggest.h"

namespace assay {

// `blocks` holds the same lines as `runs`, numbered from 1. A value that no step can tell from a
// result is left as it is.
std::vector<SuggestedStep> suggest_masks(const std::vector<RunLines>& runs,
                                         std::vector<Lines> blocks,
                                         const std::vector<NoisyLine>& noisy);

}  // namespace assay
