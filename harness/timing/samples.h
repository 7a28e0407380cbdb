// From the samples of a mode's timed runs to what is reported of them.
#pragma once

#include <vector>

#include "model/rule.h"
#include "model/sample.h"
#include "model/timing.h"
#include "timing/timer.h"

namespace assay {

struct SamplePair {
  Sample reference;
  Sample candidate;
};

// Takes at least two pairs, with `gpu` in all samples or in none. `on_gpu` says that both sides are
// gpu variants, whose headline is by default the GPU's time.
Timing timing_of(const std::vector<SamplePair>& pairs, const Mode& mode, double alpha,
                 bool on_gpu = false);

// Whether more pairs would add little: to the headline, and to every kernel that matters.
bool is_settled(const Timing& timing, double threshold);

}  // namespace assay
