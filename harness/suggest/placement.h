// Decides where in a rule the suggested steps go, so that one which several outputs, modes or cases
// need is written once. A step is shared only if every run of every mode reads the same as with its
// own.
#pragma once

#include <string>
#include <vector>

#include "lab/reference_runs.h"
#include "suggest/suggest.h"

namespace assay {

// `suggestions` go with `modes`, one by one. Steps reach no case and no compared mode that
// is not among them. Those for the whole rule come first. A mode with a step that has no
// place is marked as unexplained.
std::vector<PlacedSteps> place_steps(const std::vector<Expectation>& modes,
                                     std::vector<ModeSuggestion>& suggestions, bool has_all_cases);

}  // namespace assay
