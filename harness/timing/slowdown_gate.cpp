#include "timing/slowdown_gate.h"

#include "base/error.h"
#include "timing/speedup.h"

namespace assay {

std::optional<GateBreach> check_slowdown(const Timing& timing, double percent) {
  const auto cannot_tell = [&] {
    return GateBreach{kStatusTrouble,
                      fmt::format("--max-slowdown needs {} time, which could not be measured",
                                  name_of(timing.unmeasured.front()))};
  };
  // A timer that is there but uneven can still show a slowdown.
  if (!timing.unmeasured.empty() && !timing.find(timing.unmeasured.front())) return cannot_tell();
  for (const MetricTiming* gated : {&timing.headline(), timing.find(Metric::kReported)}) {
    if (!gated || !is_surely_slower_than(gated->estimate, percent)) continue;
    return GateBreach{.reason =
                          fmt::format("more than {}% slower{}, which --max-slowdown forbids",
                                      percent, gated == &timing.headline() ? "" : " by its timer")};
  }
  return timing.unmeasured.empty() ? std::nullopt : std::optional(cannot_tell());
}

bool is_gate_settled(const Timing& timing, double percent) {
  const auto is_settled = [&](const MetricTiming* gated) {
    return !gated || is_surely_slower_than(gated->estimate, percent) ||
           1 / gated->estimate.low <= 1 + percent / 100;
  };
  return is_settled(&timing.headline()) && is_settled(timing.find(Metric::kReported));
}

}  // namespace assay
