// Finds the runs of a timeline in which a result's speed changed.
//
// A level is a series of runs with about the same speedup, and a shift is the run that leaves one
// level for the next. Only runs that are comparable with the last timed run count. The parameter
// `results` is the number of results that one report searches: the more there are, the clearer a
// change must be, so that false alarms stay rare in the report as a whole.
#pragma once

#include <span>
#include <vector>

#include "model/timeline.h"

namespace assay {

// How many runs a trend shows.
inline constexpr size_t kRunsInTrend = 60;

// The timing of the present run, which is not in the history yet, as an entry of a timeline.
PastResult timed_now(const Timing& timing, const std::string& hardware);

// Whether both were timed, on the same hardware and by the same metric.
bool are_comparable(const PastResult& one, const PastResult& other);

struct SpeedShift {
  size_t run = 0;     // the index of the run in which the speed changed
  size_t since = 0;   // the index of the first run of the level before it
  Estimate before;    // the speedup of that level
  double factor = 1;  // the new speedup over the old one

  bool is_fall() const { return factor < 1; }
};

// Each run whose speedup is clearly off the level that has held since the last shift. A slow creep
// therefore becomes a shift once it has gone far enough.
std::vector<SpeedShift> speed_shifts(std::span<const PastResult> runs, size_t results);

// The one of speed_shifts() that came with the last run, if any.
std::optional<SpeedShift> shift_in_last_run(std::span<const PastResult> runs, size_t results);

// All the shifts, or the few largest losses, of one trend that is shown by itself. Both lists are
// in the order of time.
std::vector<SpeedShift> shifts_in_trend(std::span<const PastResult> runs);
std::vector<SpeedShift> largest_falls(std::span<const PastResult> runs);

struct SharedSlowdown {
  double reference = 1;  // how many times slower each side has become
  double candidate = 1;
};

// Nothing unless both sides of the last run are clearly slower than they used to be. The speedup
// does not show such a change, since it is their ratio.
std::optional<SharedSlowdown> shared_slowdown(std::span<const PastResult> runs, size_t results);

}  // namespace assay
