// `assay suggest`. It only ever looks at the reference, so it cannot explain away a candidate.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "execute/plan.h"
#include "model/capture.h"
#include "suggest/suggest.h"

namespace assay {

// From two or more runs of the reference that did not fail.
Suggestion suggest_from_captures(const Mode& mode, const std::vector<Capture>& runs);

// Builds and runs the reference several times, in each compared mode.
std::vector<ModeSuggestion> suggest_for_benchmark(const Plan& plan, const Benchmark& benchmark,
                                                  const Progress& progress);

// From saved outputs of one program.
ModeSuggestion suggest_from_files(const std::vector<std::string>& files);

// Adds the steps to the rule. Returns its file, or nothing if there was nothing to add.
std::optional<std::string> write_suggestions(const Project& project, const Benchmark& benchmark,
                                             const std::vector<ModeSuggestion>& modes);

// What was done, and what to type next.
std::string suggestion_outcome(const Benchmark& benchmark, const std::vector<ModeSuggestion>& modes,
                               bool written);

}  // namespace assay
