// From the samples of a mode's timed runs to what is reported of them.
#pragma once

#include <optional>
#include <vector>

#include "model/gpu_activity.h"
#include "model/rule.h"
#include "model/timing.h"
#include "timing/timer.h"

namespace assay {

// One side's turn. Injection distorts the program's own clocks, so `gpu` comes from a run apart.
struct Sample {
  double wall = 0;
  std::optional<TimerReading> timer;
  std::optional<GpuActivity> gpu;
};

struct SamplePair {
  Sample reference;
  Sample candidate;
};

// Takes at least two pairs, with `gpu` in all samples or in none. `on_gpu` says that both sides are
// gpu variants, whose headline is by default the GPU's time.
Timing timing_of(const std::vector<SamplePair>& pairs, const Mode& mode, double alpha,
                 bool on_gpu = false);

// Whether more pairs would add little: to the headline, and to every kernel that matters.
bool is_settled(const Timing& timing, double threshold);

}  // namespace assay
