// A speedup and its interval, from paired samples, and when to stop taking them.
#pragma once

#include <span>

#include "model/rule.h"
#include "model/timing.h"

namespace assay {

// When the samples are looked at, and how sure each look must be.
//
// An interval that is checked after every pair, and reported as soon as it looks narrow, misses the
// truth far more often than it claims. So there are few looks, and their chances of missing add up
// to 5%: whichever one ends the sampling, its interval holds with at least 95%.
class StoppingRule {
 public:
  explicit StoppingRule(const TimingSpec& limits);

  // A limit has been reached.
  bool must_stop(size_t pairs, double seconds) const;

  // Sampling may end here, if the interval at early_alpha() is narrow enough.
  bool may_stop(size_t pairs) const;

  double early_alpha() const;
  double final_alpha() const;

 private:
  size_t least_;
  size_t most_;
  double max_seconds_;
  std::vector<size_t> early_;
};

// Takes at least two pairs of positive values; `threshold` is in percent. The estimate is a trimmed
// mean of the pairs' log ratios, so a few runs that the machine disturbed do not move it.
Estimate estimate_speedup(std::span<const double> reference, std::span<const double> candidate,
                          Quantity quantity, double alpha, double threshold);

Change change_of(const Estimate& estimate, double threshold);

// Whether the interval is narrow, beside the threshold or beside the change itself.
bool is_narrow_enough(const Estimate& estimate, double threshold);

// Whether even the interval's better end takes more than `percent` longer.
bool is_surely_slower_than(const Estimate& estimate, double percent);

// How much one side's samples vary, in percent.
double spread_of(std::span<const double> samples);

}  // namespace assay
