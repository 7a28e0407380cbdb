// A rule's `timer` and `timing`: how a mode is to be timed. model/timing.h has what was measured.
#pragma once

#include <optional>
#include <string>

#include "base/names.h"
#include "model/metric.h"
#include "model/step.h"

namespace assay {

// With kTicks the unit is unknown. With kRate, as in GB/s, a larger number is faster.
enum class TimerUnit { kSeconds, kMilliseconds, kMicroseconds, kNanoseconds, kTicks, kRate };
constexpr auto names_of(TimerUnit) { return names("s", "ms", "us", "ns", "ticks", "rate"); }

// Reads the time that a program prints of itself. The numbers of all matching lines are added up.
struct Timer {
  std::string match;  // a pattern whose first group captures the number
  TimerUnit unit = TimerUnit::kSeconds;
  Scope scope;
  // A second group captures the unit, and readings are turned into seconds.
  bool reads_unit = false;
};

// Which command of the mode is timed.
enum class Timed { kRun, kBuild };
constexpr auto names_of(Timed) { return names("run", "build"); }

// A rule's `timing`. Runs are counted in pairs, one of each side.
struct TimingSpec {
  int min_runs = 5;
  int max_runs = 50;
  double max_seconds = 60;       // after this long, sampling stops
  double threshold = 1;          // the change, in percent, below which the sides count as the same
  std::optional<Metric> metric;  // the headline, if the rule chooses one
  Timed of = Timed::kRun;
  bool has_own_min_runs = false;  // the rules set `min_runs`, so counted metrics may not use fewer
};

}  // namespace assay
