#include "report/timing_text.h"

#include "base/error.h"
#include "base/text.h"

namespace assay {
namespace {

std::string format_ratio(double ratio, int decimals) {
  return ratio >= 0.1 && ratio < 1000 ? fmt::format("{:.{}f}", ratio, decimals)
                                      : fmt::format("{:.4g}", ratio);
}

}  // namespace

std::string format_speedup(double speedup) { return format_ratio(speedup, 2) + "x"; }

std::string describe_speedup(const Estimate& estimate) {
  const int decimals = estimate.high - estimate.low < 0.015 ? 3 : 2;
  return fmt::format("{}x {} [{}, {}]", format_ratio(estimate.speedup, decimals),
                     name_of(estimate.change), format_ratio(estimate.low, decimals),
                     format_ratio(estimate.high, decimals));
}

std::string describe_speed_change(const Estimate& before, const Estimate& now) {
  return format_speedup(before.speedup) + " -> " + describe_speedup(now);
}

std::string format_quantity(double value, Quantity quantity) {
  if (quantity == Quantity::kSeconds) return format_seconds(value);
  return fmt::format("{:.6g}{}", value, quantity == Quantity::kTicks ? " ticks" : "");
}

std::string describe_metric(const MetricTiming& timing) {
  return fmt::format("{}{} {} -> {} over {}", name_of(timing.metric),
                     timing.quantity == Quantity::kRate ? " rate" : "",
                     format_quantity(timing.estimate.reference, timing.quantity),
                     format_quantity(timing.estimate.candidate, timing.quantity),
                     count_of(timing.reference_samples.size(), "pair"));
}

std::string describe_gpus(const Timing& timing) {
  const bool same = timing.reference_gpu == timing.candidate_gpu;
  return one_line("on " + timing.reference_gpu + (same ? "" : " -> " + timing.candidate_gpu));
}

}  // namespace assay
