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
};

inline const Metric Metric::kWall = {"wall"};
inline const Metric Metric::kReported = {"reported"};
inline const Metric Metric::kGpu = {"gpu"};
inline const Metric Metric::kGpuKernels = {"gpu-kernels"};

inline std::string_view name_of(const Metric& metric) { return metric.name; }

// What a metric's values are. With kRate more is faster, so the speedup is candidate over
// reference.
enum class Quantity { kSeconds, kTicks, kRate };
constexpr auto names_of(Quantity) { return names("seconds", "ticks", "rate"); }

}  // namespace assay
