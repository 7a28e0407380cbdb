// What a timing measures. A metric is only its name, so a stored report can hold one that this
// release does not measure. Those that it does measure are the rows of model/metric_table.cpp.
#pragma once

#include <string>
#include <string_view>

#include "base/names.h"

namespace assay {

struct Metric {
  std::string name;  // as reports spell it

  bool operator==(const Metric&) const = default;

  // The metrics that code refers to by name. A new metric need not be added here.
  static const Metric kWall;
  static const Metric kReported;  // by the rule's timer
  static const Metric kGpu;       // kernels and copies
  static const Metric kGpuKernels;
  static const Metric kInstructions;
};

inline const Metric Metric::kWall = {"wall"};
inline const Metric Metric::kReported = {"reported"};
inline const Metric Metric::kGpu = {"gpu"};
inline const Metric Metric::kGpuKernels = {"gpu-kernels"};
inline const Metric Metric::kInstructions = {"instructions"};

inline std::string_view name_of(const Metric& metric) { return metric.name; }

// What a metric's values count. With kRate more is faster, so the speedup is the candidate's value
// over the reference's.
enum class Quantity { kSeconds, kTicks, kRate, kBytes, kInstructions };
constexpr auto names_of(Quantity) {
  return names("seconds", "ticks", "rate", "bytes", "instructions");
}

// Whether a side needs more or less of it, and is not slower or faster.
constexpr bool is_amount(Quantity quantity) {
  return quantity == Quantity::kBytes || quantity == Quantity::kInstructions;
}

// How reports describe a candidate whose speedup is below 1, and one whose speedup is above 1.
constexpr std::string_view word_for_worse(Quantity quantity) {
  if (quantity == Quantity::kBytes) return "more memory";
  return quantity == Quantity::kInstructions ? "more instructions" : "slower";
}
constexpr std::string_view word_for_better(Quantity quantity) {
  if (quantity == Quantity::kBytes) return "less memory";
  return quantity == Quantity::kInstructions ? "fewer instructions" : "faster";
}

}  // namespace assay
