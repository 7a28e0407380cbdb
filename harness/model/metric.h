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

  // Those that code has to ask for. A new metric need not be among them.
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

// What a metric's values are. With kRate more is faster, so the speedup is candidate over
// reference.
enum class Quantity { kSeconds, kTicks, kRate, kBytes, kInstructions };
constexpr auto names_of(Quantity) {
  return names("seconds", "ticks", "rate", "bytes", "instructions");
}

// What a candidate is, or needs, if its speedup is below 1 and if it is above.
constexpr std::string_view word_for_worse(Quantity quantity) {
  if (quantity == Quantity::kBytes) return "more memory";
  return quantity == Quantity::kInstructions ? "more instructions" : "slower";
}
constexpr std::string_view word_for_better(Quantity quantity) {
  if (quantity == Quantity::kBytes) return "less memory";
  return quantity == Quantity::kInstructions ? "fewer instructions" : "faster";
}

}  // namespace assay
