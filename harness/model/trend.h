// How the verdict of one result has changed over the runs of its timeline.
#pragma once

#include <cstddef>

#include "model/timeline.h"

namespace assay {

struct Trend {
  size_t since = 0;  // the index in Timeline::runs of the run that began the present verdict
  size_t flips = 0;  // how often it went from status 0 to a failure or back, among judged runs

  // Whether the result looks flaky. Two flips are only a break and its fix.
  bool flips_back_and_forth() const { return flips > 2; }
};

// Whether that run learned anything about the benchmark: it was not skipped and had no trouble.
bool was_judged(const PastResult& past);

Trend trend_of(const Timeline& timeline);

}  // namespace assay
