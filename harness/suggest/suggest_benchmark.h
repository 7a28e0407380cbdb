// `assay suggest`. It only ever looks at the reference, so it cannot explain away a candidate.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/lab.h"
#include "model/capture.h"
#include "suggest/suggest.h"

namespace assay {

// Suggests from two or more runs of the reference that did not fail, with no experiment. `assay
// run` uses it for an `unstable` result.
Suggestion suggest_from_captures(const Mode& mode, const std::vector<Capture>& runs);

// Builds and runs the reference several times, under the real clock and fake ones, in each
// compared mode of the plan's benchmarks. Throws an Error unless they are of one rule.
RuleSuggestion suggest_for_rule(const Plan& plan, const LabOptions& options);

// Suggests from saved outputs of one program, for --from.
RuleSuggestion suggest_from_files(const std::vector<std::string>& files);

// Adds the steps to the rule. Returns its file, or nothing if there was nothing to add.
std::optional<std::string> write_suggestions(const Plan& plan, const RuleSuggestion& suggestion);

// The closing message: what was done, and what to type next.
std::string suggestion_outcome(const Plan& plan, const RuleSuggestion& suggestion, bool written);

}  // namespace assay
