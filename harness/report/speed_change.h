// Whether a speedup has changed from one run to another.
#pragma once

#include <span>

#include "model/timeline.h"

namespace assay {

// The latest of `past` that was timed on `hardware`, or null. Times from other machines are never
// compared.
const PastResult* last_timed_on(std::span<const PastResult> past, const std::string& hardware);

// Whether `now` is worse than `before` by more than the noise of either: their intervals are apart,
// and the estimates differ by more than one percent.
bool fell_behind(const Estimate& before, const Estimate& now);

}  // namespace assay
