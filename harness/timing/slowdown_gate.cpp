#include "timing/slowdown_gate.h"

#include <algorithm>

#include "base/error.h"
#include "model/metric_table.h"
#include "timing/speedup.h"

namespace assay {

std::vector<GatedMetric> gated_metrics(const Timing& timing) {
  std::vector<GatedMetric> gated = {{&timing.headline(), ""}};
  for (const GatedMetric& other : {GatedMetric{timing.find(Metric::kReported), " by its timer"},
                                   {timing.find(Metric::kGpuKernels), " in its kernels"}}) {
    if (other.timing && other.timing != &timing.headline()) gated.push_back(other);
  }
  return gated;
}

std::optional<GateBreach> check_slowdown(const Timing& timing, double percent) {
  if (!timing.unmeasured.empty()) {
    return GateBreach{kStatusTrouble,
                      fmt::format("--max-slowdown needs {}, which could not be measured",
                                  definition_of(timing.unmeasured.front()).noun)};
  }
  for (const auto& [gated, by] : gated_metrics(timing)) {
    if (!is_surely_slower_than(gated->estimate, percent)) continue;
    const Quantity quantity = gated->estimate.quantity;
    return GateBreach{.reason = fmt::format("{} {}% {}{}, which --max-slowdown forbids",
                                            is_amount(quantity) ? "over" : "more than", percent,
                                            word_for_worse(quantity), by)};
  }
  // Noise must not hide a slowdown that is far beyond the limit.
  constexpr double kFarBeyond = 1.1;
  for (const auto& [gated, by] : gated_metrics(timing)) {
    if (1 / gated->estimate.speedup <= (1 + percent / 100) * kFarBeyond) continue;
    return GateBreach{
        kStatusTrouble,
        fmt::format("about {:.0f}% {}{}, but the runs vary too much for --max-slowdown to "
                    "decide; quiet the machine, or raise timing.max_runs and max_seconds",
                    100 / gated->estimate.speedup - 100, word_for_worse(gated->estimate.quantity),
                    by)};
  }
  // Sums of different numbers of readings can show a slowdown, but not that there is none.
  if (!timing.uneven_timer) return std::nullopt;
  return GateBreach{kStatusTrouble,
                    "--max-slowdown needs the timer to have as many readings on both sides"};
}

bool is_gate_settled(const Timing& timing, double percent) {
  return std::ranges::all_of(gated_metrics(timing), [&](const GatedMetric& gated) {
    const Estimate& estimate = gated.timing->estimate;
    return is_surely_slower_than(estimate, percent) || 1 / estimate.low <= 1 + percent / 100;
  });
}

}  // namespace assay
