// Finds the runs in which a result's speed changed. All here is a pure function of the figures.
//
// Only runs that are comparable with the last timed one count. `results` is the number of results
// that a report looks at in this way: the more there are, the clearer a change must be.
#pragma once

#include <span>
#include <vector>

#include "model/timeline.h"

namespace assay {

inline constexpr size_t kRunsInTrend = 60;

// A run that is not in the history yet.
PastResult timed_now(const Timing& timing, const std::string& hardware);

// Whether both were timed, on the same hardware and by the same metric.
bool are_comparable(const PastResult& one, const PastResult& other);

struct SpeedStep {
  size_t run = 0;  // indices, this and the first run of the level that it left
  size_t since = 0;
  Estimate before;    // that level
  double factor = 1;  // on the speedup

  bool is_fall() const { return factor < 1; }
};

// Each run whose speedup is clearly off the level that held since the step before. So a slow creep
// is a step once it has come far enough.
std::vector<SpeedStep> speed_steps(std::span<const PastResult> runs, size_t results);

// For a trend that is looked at by itself. In their order in time.
std::vector<SpeedStep> steps_in_trend(std::span<const PastResult> runs);
std::vector<SpeedStep> largest_falls(std::span<const PastResult> runs);

struct SharedSlowdown {
  double reference = 1;  // how many times as much each side needs
  double candidate = 1;
};

// Whether both sides of the last run are clearly slower than they used to be.
std::optional<SharedSlowdown> shared_slowdown(std::span<const PastResult> runs, size_t results);

}  // namespace assay
