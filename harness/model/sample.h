// What one timed run of one side measured.
#pragma once

#include <cstdint>
#include <optional>

#include "base/usage.h"
#include "model/gpu_activity.h"

namespace assay {

struct TimerReading {
  uint64_t matches = 0;
  double sum = 0;         // in the timer's own unit
  double resolution = 0;  // one unit in the last place that was printed, summed likewise
  bool decimal_comma = false;
  bool doubtful_comma = false;  // as in 1,250, which is read as 1250
};

// One side's turn. Injection distorts the program's own clocks, and so does counting. So `gpu` and
// the instructions each come from a run apart.
struct Sample {
  double wall = 0;
  std::optional<TimerReading> timer;
  std::optional<GpuActivity> gpu;
  Usage usage;
};

}  // namespace assay
