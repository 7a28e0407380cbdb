// Decides where in a rule the suggested steps go, so that a step which several outputs, modes or
// cases need is written once. A step is shared only if that leaves every run of every mode just as
// the mode's own steps would leave it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lab/reference_runs.h"
#include "suggest/suggest.h"

namespace assay {

// Where in a rule steps may be written.
struct RulePlaces {
  bool has_all_cases = false;  // all were run, so the top of the rule and its modes may get steps
  // The key under `cases`, by the name of each benchmark that may get steps there.
  std::map<std::string, std::string> case_keys;
};

// `suggestions[i]` is for `modes[i]`. No step reaches a case or a compared mode that is not among
// `modes`. The steps for the whole rule come first in the result. A step that has no place is added
// to its suggestion as unexplained.
std::vector<PlacedSteps> place_steps(const std::vector<Expectation>& modes,
                                     std::vector<ModeSuggestion>& suggestions,
                                     const RulePlaces& places);

}  // namespace assay
