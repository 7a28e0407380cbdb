#include "report/timing_text.h"

#include "base/error.h"
#include "base/text.h"
#include "model/metric_table.h"

namespace assay {
namespace {

std::string format_ratio(double ratio, int decimals) {
  return ratio >= 0.1 && ratio < 1000 ? fmt::format("{:.{}f}", ratio, decimals)
                                      : fmt::format("{:.4g}", ratio);
}

std::string_view word_for_change(const Estimate& estimate) {
  if (estimate.change == Change::kSlower) return word_for_worse(estimate.quantity);
  return estimate.change == Change::kFaster ? word_for_better(estimate.quantity)
                                            : name_of(estimate.change);
}

// "12.1 ms", "5300 ticks".
std::string format_quantity(double value, Quantity quantity) {
  if (quantity == Quantity::kSeconds) return format_seconds(value);
  if (quantity == Quantity::kBytes)
    return format_bytes(static_cast<uint64_t>(std::min(value, 1e18)));
  if (quantity == Quantity::kInstructions && value < 1e18)
    return fmt::format("{}", fmt::group_digits(static_cast<uint64_t>(value)));
  return fmt::format("{:.6g}{}", value, quantity == Quantity::kTicks ? " ticks" : "");
}

std::string describe_values(const MetricTiming& metric) {
  const Estimate& estimate = metric.estimate;
  return fmt::format("{}{} {} -> {}", name_of(metric.metric),
                     estimate.quantity == Quantity::kRate ? " rate" : "",
                     format_quantity(estimate.reference, estimate.quantity),
                     format_quantity(estimate.candidate, estimate.quantity));
}

}  // namespace

std::string format_speedup(double speedup) { return format_ratio(speedup, 2) + "x"; }

std::string describe_ratio(double speedup, Quantity quantity) {
  const bool shows_as_one = format_speedup(speedup) == format_speedup(1);
  return speedup < 1 && !shows_as_one
             ? fmt::format("{} {}", format_speedup(1 / speedup), word_for_worse(quantity))
             : format_speedup(speedup);
}

std::string brief_speedup(const Estimate& estimate) {
  const bool slower = estimate.change == Change::kSlower;
  const std::string ratio = format_speedup(slower ? 1 / estimate.speedup : estimate.speedup);
  return slower || estimate.change == Change::kFaster
             ? fmt::format("{} {}", ratio, word_for_change(estimate))
             : ratio;
}

std::string describe_speedup(const Estimate& estimate) {
  const bool slower = estimate.change == Change::kSlower;
  const double ratio = slower ? 1 / estimate.speedup : estimate.speedup;
  const double low = slower ? 1 / estimate.high : estimate.low;
  const double high = slower ? 1 / estimate.low : estimate.high;
  const bool is_exact = estimate.quantity == Quantity::kInstructions && high - low < 0.0015;
  int decimals = high - low < 0.015 ? 3 : 2;
  if (is_exact) decimals = 4;
  return fmt::format("{}x {} [{}, {}]", format_ratio(ratio, decimals), word_for_change(estimate),
                     format_ratio(low, decimals), format_ratio(high, decimals));
}

std::string describe_speed_change(const Estimate& before, const Estimate& now) {
  return brief_speedup(before) + " -> " + describe_speedup(now);
}

std::string describe_metric(const MetricTiming& metric, const Timing& timing) {
  const size_t pairs = metric.reference_samples.size();
  return (timing.of == Timed::kBuild ? "the build's " : "") + describe_values(metric) +
         (pairs == 0 ? "" : " over " + count_of(pairs, "pair"));
}

bool is_on_usage_line(const MetricTiming& metric, const Timing& timing) {
  return &metric != &timing.headline() && definition_of(metric.metric).is_usage;
}

std::string describe_usage(const Timing& timing) {
  std::vector<std::string> parts;
  for (const MetricTiming& metric : timing.metrics) {
    if (!is_on_usage_line(metric, timing)) continue;
    const bool is_sure =
        metric.estimate.change == Change::kSlower || metric.estimate.change == Change::kFaster;
    parts.push_back(describe_values(metric) +
                    (is_sure ? " (" + brief_speedup(metric.estimate) + ")" : ""));
  }
  return join(parts, ", ");
}

std::string describe_gpus(const Timing& timing) {
  const bool same = timing.reference_gpu == timing.candidate_gpu;
  return one_line("on " + timing.reference_gpu + (same ? "" : " -> " + timing.candidate_gpu));
}

}  // namespace assay
