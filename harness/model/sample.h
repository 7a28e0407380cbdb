// What one timed run of one side measured.
#pragma once

#include <cstdint>
#include <optional>

#include "base/usage.h"
#include "model/gpu_activity.h"

namespace assay {

// What the rule's `timer` found in the output of one run.
struct TimerReading {
  uint64_t matches = 0;         // how many numbers were added up
  double sum = 0;               // in the timer's own unit
  double resolution = 0;        // one unit in the last place that was printed, summed likewise
  bool decimal_comma = false;   // a number was written as in 0,25
  bool doubtful_comma = false;  // a comma could be either kind, as in 1,250, which is read as 1250
};

// One side's half of a pair. Observing the GPU and counting instructions both distort the program's
// own clocks, so `gpu` and the count in `usage` each come from a separate run.
struct Sample {
  double wall = 0;  // in seconds
  std::optional<TimerReading> timer;
  std::optional<GpuActivity> gpu;
  Usage usage;
};

}  // namespace assay
