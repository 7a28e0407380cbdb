// Proposes the steps that hide what moves between runs of one program, and nothing else.
//
// This folder is `assay suggest`, which docs/methods/suggest.md explains. Noise is a value that may
// change although the answer is right, such as a time, a date or a host's name. A value is noise if
// it follows a fake clock or, where that experiment does not reach, if its label says so. Start
// with suggest_benchmark.h, which makes the runs, and then read suggest_steps() here.
// - clock/ is the experiment.
// - noise/ reads the labels, and decides which values to hide.
// - masks, sort, fields and timer each propose one kind of step or key.
// - placement decides where in the rule the steps go.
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

// One output, as several runs of the reference gave it.
struct OutputSamples {
  std::string name;
  std::vector<std::string> runs;  // the raw bytes, from two or more runs under the real clock
  std::vector<PrivatePath> paths;
  std::string declared_as;                // its entry in `outputs`, if that is not `name`
  ByClock<std::string> faked;             // the raw bytes under the fake clocks
  std::optional<std::string> other_host;  // the raw bytes under the host name kOtherHost
  ProcessIds process_ids;
};

struct SuggestedStep {
  Step step;
  bool guess = false;     // what it hides did not move; its `why` says so too
  bool by_clock = false;  // the experiment showed that all it hides follows the clock
};

// Something that differs between runs and is not known to be noise.
struct Movement {
  std::string output;
  uint64_t line = 0;  // in the first run; 0 for the output as a whole
  std::string one;    // the line in one run, printable; if `line` is 0, a message
  std::string other;  // the line in another run
};

// What is proposed for one mode.
struct Suggestion {
  std::vector<SuggestedStep> steps;  // they are safe even if something is unexplained
  std::optional<Timer> timer;
  std::vector<Movement> unexplained;  // the first few
  uint64_t unexplained_count = 0;
  std::vector<std::string> notes;  // sentences that say where the experiment fell short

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
  std::vector<PlacedSteps> placed;  // the steps of all modes, each once
};

bool all_is_explained(const std::vector<ModeSuggestion>& modes);

// Proposes steps for text outputs, to follow the `existing` ones. Unless something is reported as
// unexplained, they make all runs of every output the same or, if `current` is a tolerance, bring
// them within it.
Suggestion suggest_steps(const std::vector<OutputSamples>& outputs,
                         const std::vector<Step>& existing, const Policy& current = {});

}  // namespace assay
