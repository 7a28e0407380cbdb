// From the samples of a mode's timed runs to what is reported of them.
#pragma once

#include <optional>
#include <vector>

#include "model/gpu_activity.h"
#include "model/report.h"
#include "model/rule.h"
#include "timing/timer.h"

namespace assay {

// One timed run.
struct Sample {
  double wall = 0;
  std::optional<TimerReading> timer;
  std::optional<GpuActivity> gpu;  // the run was injected, so its `wall` means nothing
};

struct SamplePair {
  Sample reference;
  Sample candidate;
};

// Takes at least two pairs, either all injected or none.
Timing timing_of(const std::vector<SamplePair>& pairs, const Mode& mode, double alpha);

// Whether more pairs would add little: to the headline, and to every kernel that matters.
bool is_settled(const Timing& timing, double threshold);

std::vector<Warning> timing_warnings(const std::vector<SamplePair>& pairs, const Timing& timing,
                                     const Mode& mode);

}  // namespace assay
