// All that is known of one benchmark, mode and candidate. A result is a pure function of this.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/inspection.h"
#include "model/report.h"
#include "model/rule.h"

namespace assay {

struct Observation {
  std::string benchmark;
  std::string mode;
  std::string reference;
  std::optional<std::string> candidate;
  bool compared = true;  // false for a performance mode
  std::optional<Pin> pin;

  // What decides the verdict.
  std::optional<std::string> skipped;  // why
  std::optional<Failure> reference_failure;
  std::optional<Failure> candidate_failure;
  std::optional<HiddenOutput> hidden;
  std::optional<std::string> bad_baseline;  // what is wrong with it
  std::optional<Comparison> current;
  std::optional<Comparison> baseline;
  std::optional<Comparison> rerun;

  // What is shown beside it.
  std::optional<Moved> moved;
  std::vector<Changed> changed;
  bool wants_timing = false;
  std::optional<Timing> timing;
  std::vector<Warning> warnings;
  std::vector<StepUse> steps;
  std::vector<Reproduction> sides;
  double seconds = 0;
};

}  // namespace assay
