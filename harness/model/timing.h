// What the timed runs of one mode measured.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/names.h"
#include "model/metric.h"
#include "model/timer.h"

namespace assay {

// How the candidate compares with the reference. kSame means a change below the rule's threshold,
// and kInconclusive that the interval is too wide to tell.
enum class Change { kFaster, kSlower, kSame, kInconclusive };
constexpr auto names_of(Change) { return names("faster", "slower", "same", "inconclusive"); }

// The speedup by one metric, with its 95% confidence interval from `low` to `high`. It is the
// reference's time over the candidate's, so above 1 the candidate is faster.
struct Estimate {
  double speedup = 1;
  double low = 1;
  double high = 1;
  Change change = Change::kInconclusive;
  double reference = 0;  // each side's typical value; their ratio is the speedup
  double candidate = 0;
  Quantity quantity = Quantity::kSeconds;  // what `reference` and `candidate` are in
};

// The samples of one metric, and the estimate that was made from them.
struct MetricTiming {
  Metric metric = Metric::kWall;
  Estimate estimate;
  std::vector<double> reference_samples;  // the sides' samples at one index make a pair
  std::vector<double> candidate_samples;
};

// What one GPU kernel did in one run of one side.
struct KernelUse {
  uint64_t launches = 0;
  double seconds = 0;
  uint32_t registers = 0;
  uint32_t local_bytes = 0;  // for each thread
};

// One GPU kernel on both sides.
struct KernelTiming {
  std::string name;
  std::optional<KernelUse> reference;  // absent if that side has no such kernel
  std::optional<KernelUse> candidate;
  std::optional<Estimate> estimate;  // if both sides ran it in every pair
  std::optional<bool> sass_changed;  // whether its machine code differs, if that is known
};

// How many lines the rule's timer matched on each side, in a pair of runs where the counts differ.
// The sums of such a pair do not measure the same work.
struct UnevenTimer {
  uint64_t reference = 0;
  uint64_t candidate = 0;
};

// All that was measured for one result. The headline is the metric that gives it its speedup.
struct Timing {
  std::vector<MetricTiming> metrics;  // never empty; the headline comes first
  std::vector<KernelTiming> kernels;  // the one that took most time comes first
  // The metrics that were asked for, as the headline or by a `timer`, but could not be measured.
  std::vector<Metric> unmeasured;
  std::string reference_gpu;  // the GPU models on which the kernels ran; empty if unobserved
  std::string candidate_gpu;
  std::optional<UnevenTimer> uneven_timer;  // stored only as its warning
  Timed of = Timed::kRun;
  double threshold = TimingSpec().threshold;  // in percent

  const MetricTiming& headline() const { return metrics.front(); }

  // Such as "wall" or "build memory". Estimates under different names cannot be compared.
  std::string headline_name() const {
    return (of == Timed::kBuild ? "build " : "") + headline().metric.name;
  }

  // Null if it was not measured.
  const MetricTiming* find(const Metric& metric) const {
    for (const MetricTiming& timing : metrics) {
      if (timing.metric == metric) return &timing;
    }
    return nullptr;
  }
};

}  // namespace assay
