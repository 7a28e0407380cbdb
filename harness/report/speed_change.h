// Whether a speedup has changed from one run to another.
#pragma once

#include <span>
#include <vector>

#include "model/timeline.h"

namespace assay {

// The latest of `past` that was timed on `hardware`, or null. Times from other machines are never
// compared.
const PastResult* last_timed_on(std::span<const PastResult> past, const std::string& hardware);

// Whether `now` is worse than `before` by more than the noise of either: their intervals are apart,
// and the estimates differ by more than one percent.
bool fell_behind(const Estimate& before, const Estimate& now);

// Whether it fell behind, or has just turned `slower`.
bool got_slower(const Estimate& before, const Estimate& now);

struct SpeedFall {
  size_t run = 0;  // an index
  Estimate before;
};

// The runs that got slower than the one timed before them, on the hardware of the last run.
std::vector<SpeedFall> speed_falls(std::span<const PastResult> runs);

}  // namespace assay
