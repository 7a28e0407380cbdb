// Proposes the steps that hide what moves between runs of one program, and nothing else. A value is
// noise if it follows the clock or, where that experiment does not reach, if its label says so.
//
// This folder is `assay suggest`. Start with suggest/suggest_benchmark.h, which makes the runs.
// suggest/clock is the experiment, and suggest/noise reads the labels.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compare/steps/normalizer.h"
#include "model/rule.h"
#include "suggest/clock/clocks.h"

namespace assay {

// The most bytes of one output that are searched for noise.
inline constexpr size_t kSuggestLimit = 4'000'000;

struct OutputSamples {
  std::string name;
  std::vector<std::string> runs;  // the raw bytes, from two or more runs
  std::vector<PrivatePath> paths;
  std::string declared_as;      // its entry in `outputs`, if that is not `name`
  ByClock<std::string> steady;  // the raw bytes under the made-up clocks
  std::optional<std::string> other_host;
  ProcessIds process_ids;
};

struct SuggestedStep {
  Step step;
  bool guess = false;     // what it hides did not move; its `why` says so too
  bool by_clock = false;  // the experiment showed all that a mask hides to follow the clock
};

// Something that differs between runs and is not known to be noise.
struct Movement {
  std::string output;
  uint64_t line = 0;  // in the first run; 0 for the output as a whole
  std::string one;    // printable; for the output as a whole, what is the matter
  std::string other;
};

struct Suggestion {
  std::vector<SuggestedStep> steps;  // they are safe even if something is unexplained
  std::optional<Timer> timer;
  std::vector<Movement> unexplained;  // the first few
  uint64_t unexplained_count = 0;
  std::vector<std::string> notes;  // on where the experiment fell short

  std::vector<Step> plain_steps() const;
};

struct ModeSuggestion {
  std::string mode;
  Suggestion suggestion;
  std::string benchmark;
};

// The steps for one `normalize` of a rule.
struct PlacedSteps {
  std::vector<std::string> path;  // the keys above it, such as "modes" and a name
  std::vector<Step> steps;
};

struct RuleSuggestion {
  std::vector<ModeSuggestion> modes;
  std::vector<PlacedSteps> placed;  // their steps, each once
};

bool all_is_explained(const std::vector<ModeSuggestion>& modes);

// The steps are to follow `existing`. Unless something is unexplained, with them all runs of every
// output are the same or, if `current` is a tolerance, within it.
Suggestion suggest_steps(const std::vector<OutputSamples>& outputs,
                         const std::vector<Step>& existing, const Policy& current = {});

}  // namespace assay
