#include "timing/slowdown_gate.h"

#include "base/error.h"
#include "timing/speedup.h"

namespace assay {

std::optional<GateBreach> check_slowdown(const Timing& timing, double percent) {
  if (!timing.unmeasured.empty()) {
    return GateBreach{kStatusTrouble,
                      fmt::format("--max-slowdown needs {} time, which could not be measured",
                                  name_of(timing.unmeasured.front()))};
  }
  for (const MetricTiming* gated : {&timing.headline(), timing.find(Metric::kReported)}) {
    if (!gated || !is_surely_slower_than(gated->estimate, percent)) continue;
    return GateBreach{.reason =
                          fmt::format("more than {}% slower{}, which --max-slowdown forbids",
                                      percent, gated == &timing.headline() ? "" : " by its timer")};
  }
  return std::nullopt;
}

bool is_gate_settled(const Timing& timing, double percent, double threshold) {
  const MetricTiming* const timer = timing.find(Metric::kReported);
  return !timer || is_surely_slower_than(timer->estimate, percent) ||
         1 / timer->estimate.low <= 1 + percent / 100 ||
         is_narrow_enough(timer->estimate, threshold);
}

}  // namespace assay
