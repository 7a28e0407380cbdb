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

std::string describe_ratio(double speedup) {
  const bool shows_as_one = format_speedup(speedup) == format_speedup(1);
  return speedup < 1 && !shows_as_one ? format_speedup(1 / speedup) + " slower"
                                      : format_speedup(speedup);
}

std::string brief_speedup(const Estimate& estimate) {
  if (estimate.change == Change::kSlower) return format_speedup(1 / estimate.speedup) + " slower";
  return format_speedup(estimate.speedup) + (estimate.change == Change::kFaster ? " faster" : "");
}

std::string describe_speedup(const Estimate& estimate) {
  const bool slower = estimate.change == Change::kSlower;
  const double ratio = slower ? 1 / estimate.speedup : estimate.speedup;
  const double low = slower ? 1 / estimate.high : estimate.low;
  const double high = slower ? 1 / estimate.low : estimate.high;
  const int decimals = high - low < 0.015 ? 3 : 2;
  return fmt::format("{}x {} [{}, {}]", format_ratio(ratio, decimals), name_of(estimate.change),
                     format_ratio(low, decimals), format_ratio(high, decimals));
}

std::string describe_speed_change(const Estimate& before, const Estimate& now) {
  return brief_speedup(before) + " -> " + describe_speedup(now);
}

std::string format_quantity(double value, Quantity quantity) {
  if (quantity == Quantity::kSeconds) return format_seconds(value);
  return fmt::format("{:.6g}{}", value, quantity == Quantity::kTicks ? " ticks" : "");
}

std::string describe_metric(const MetricTiming& timing) {
  const size_t pairs = timing.reference_samples.size();
  return fmt::format("{}{} {} -> {}{}", name_of(timing.metric),
                     timing.quantity == Quantity::kRate ? " rate" : "",
                     format_quantity(timing.estimate.reference, timing.quantity),
                     format_quantity(timing.estimate.candidate, timing.quantity),
                     pairs == 0 ? "" : " over " + count_of(pairs, "pair"));
}

std::string describe_gpus(const Timing& timing) {
  const bool same = timing.reference_gpu == timing.candidate_gpu;
  return one_line("on " + timing.reference_gpu + (same ? "" : " -> " + timing.candidate_gpu));
}

}  // namespace assay
