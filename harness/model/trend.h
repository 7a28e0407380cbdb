// What a timeline says about its verdicts.
#pragma once

#include <cstddef>

#include "model/timeline.h"

namespace assay {

struct Trend {
  size_t since = 0;  // the index of the run that began the present verdict
  size_t flips = 0;  // between status 0 and any other; skipped and lost results say neither

  // Two flips are a break and its fix.
  bool flips_back_and_forth() const { return flips > 2; }
};

// Whether the run learned anything about the benchmark.
bool was_judged(const PastResult& past);

Trend trend_of(const Timeline& timeline);

}  // namespace assay
