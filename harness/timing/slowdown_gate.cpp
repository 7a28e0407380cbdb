#include "timing/slowdown_gate.h"

#include "base/error.h"
#include "model/metric_table.h"
#include "timing/speedup.h"

namespace assay {

std::optional<GateBreach> check_slowdown(const Timing& timing, double percent) {
  if (!timing.unmeasured.empty()) {
    return GateBreach{kStatusTrouble,
                      fmt::format("--max-slowdown needs {}, which could not be measured",
                                  definition_of(timing.unmeasured.front()).noun)};
  }
  for (const MetricTiming* gated : {&timing.headline(), timing.find(Metric::kReported)}) {
    if (!gated || !is_surely_slower_than(gated->estimate, percent)) continue;
    return GateBreach{.reason =
                          fmt::format("more than {}% slower{}, which --max-slowdown forbids",
                                      percent, gated == &timing.headline() ? "" : " by its timer")};
  }
  // Noise must not hide a slowdown that is far beyond the limit.
  constexpr double kFarBeyond = 1.1;
  for (const MetricTiming* gated : {&timing.headline(), timing.find(Metric::kReported)}) {
    if (!gated || 1 / gated->estimate.speedup <= (1 + percent / 100) * kFarBeyond) continue;
    return GateBreach{
        kStatusTrouble,
        fmt::format("about {:.0f}% slower, but the runs vary too much for --max-slowdown to "
                    "decide; quiet the machine, or raise timing.max_runs and max_seconds",
                    100 / gated->estimate.speedup - 100)};
  }
  // Sums of different numbers of readings can show a slowdown, but not that there is none.
  if (!timing.uneven_timer) return std::nullopt;
  return GateBreach{kStatusTrouble,
                    "--max-slowdown needs the timer to have as many readings on both sides"};
}

bool is_gate_settled(const Timing& timing, double percent) {
  const auto is_settled = [&](const MetricTiming* gated) {
    return !gated || is_surely_slower_than(gated->estimate, percent) ||
           1 / gated->estimate.low <= 1 + percent / 100;
  };
  return is_settled(&timing.headline()) && is_settled(timing.find(Metric::kReported));
}

}  // namespace assay
