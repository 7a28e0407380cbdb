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

enum class Change { kFaster, kSlower, kSame, kInconclusive };
constexpr auto names_of(Change) { return names("faster", "slower", "same", "inconclusive"); }

// Reference over candidate, with its 95% interval.
struct Estimate {
  double speedup = 1;
  double low = 1;
  double high = 1;
  Change change = Change::kInconclusive;
  double reference = 0;  // typical values, whose ratio is the speedup
  double candidate = 0;
  Quantity quantity = Quantity::kSeconds;  // of those
};

struct MetricTiming {
  Metric metric = Metric::kWall;
  Estimate estimate;
  std::vector<double> reference_samples;  // paired by position
  std::vector<double> candidate_samples;
};

// One GPU kernel in one run of one side.
struct KernelUse {
  uint64_t launches = 0;
  double seconds = 0;
  uint32_t registers = 0;
  uint32_t local_bytes = 0;  // for each thread
};

struct KernelTiming {
  std::string name;
  std::optional<KernelUse> reference;  // absent if that side has no such kernel
  std::optional<KernelUse> candidate;
  std::optional<Estimate> estimate;  // if both sides ran it in every pair
  std::optional<bool> sass_changed;  // if that is known
};

// How many readings each side's timer added up, in a pair where that differs.
struct UnevenTimer {
  uint64_t reference = 0;
  uint64_t candidate = 0;
};

struct Timing {
  std::vector<MetricTiming> metrics;  // never empty; the headline comes first
  std::vector<KernelTiming> kernels;  // the most time first
  std::vector<Metric> unmeasured;     // of the headline that was asked for, and the rule's timer
  std::string reference_gpu;          // the models on which the kernels ran, if they were observed
  std::string candidate_gpu;
  std::optional<UnevenTimer> uneven_timer;  // stored only as its warning
  Timed of = Timed::kRun;
  double threshold = TimingLimits().threshold;

  const MetricTiming& headline() const { return metrics.front(); }

  // "wall", "build memory". Estimates under different names cannot be compared.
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
