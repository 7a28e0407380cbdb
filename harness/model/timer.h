// What a rule says of timing.
#pragma once

#include <optional>
#include <string>

#include "base/names.h"
#include "model/metric.h"
#include "model/step.h"

namespace assay {

enum class TimerUnit { kSeconds, kMilliseconds, kMicroseconds, kNanoseconds, kTicks, kRate };
constexpr auto names_of(TimerUnit) { return names("s", "ms", "us", "ns", "ticks", "rate"); }

struct Timer {
  std::string match;
  TimerUnit unit = TimerUnit::kSeconds;
  Scope scope;
  bool reads_unit = false;  // from a second group; the readings are then in seconds
};

enum class Timed { kRun, kBuild };
constexpr auto names_of(Timed) { return names("run", "build"); }

struct TimingLimits {
  int min_runs = 5;
  int max_runs = 50;
  double max_seconds = 60;
  double threshold = 1;          // percent
  std::optional<Metric> metric;  // the headline
  Timed of = Timed::kRun;
  bool has_own_min_runs = false;
};

}  // namespace assay
