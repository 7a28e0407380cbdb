// Proposes the steps that hide what moves between runs of one program, and nothing else. A value is
// noise only if its shape, its unit, its label or the heading above it says so.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compare/steps/normalizer.h"
#include "model/rule.h"

namespace assay {

// The most bytes of one output that are searched for noise.
inline constexpr size_t kSuggestLimit = 4'000'000;

struct OutputSamples {
  std::string name;
  std::vector<std::string> runs;  // the raw bytes, from two or more runs
  std::vector<PrivatePath> paths;
  std::string declared_as;  // its entry in `outputs`, if that is not `name`
};

struct SuggestedStep {
  Step step;
  bool guess = false;  // what it hides did not move; its `why` says so too
};

// Something that differs between runs and is not known to be noise.
struct Movement {
  std::string output;
  uint64_t line = 0;  // in the first run; 0 for the output as a whole
  std::string one;    // printable; for the output as a whole, what is the matter
  std::string other;
};

struct Suggestion {
  std::vector<SuggestedStep> steps;  // none if anything is unexplained
  std::optional<Timer> timer;
  std::vector<Movement> unexplained;  // the first few
  uint64_t unexplained_count = 0;

  std::vector<Step> plain_steps() const;
};

struct ModeSuggestion {
  std::string mode;
  Suggestion suggestion;
};

bool all_is_explained(const std::vector<ModeSuggestion>& modes);

// The steps are to follow `existing`. With them, all runs of every output are the same or, if
// `current` is a tolerance, within it.
Suggestion suggest_steps(const std::vector<OutputSamples>& outputs,
                         const std::vector<Step>& existing, const Policy& current = {});

}  // namespace assay
