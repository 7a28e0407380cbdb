// `--max-slowdown`. It applies to the headline, the rule's timer and the GPU's kernels. It never
// passes if the headline or the timer could not be measured.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/timing.h"
#include "model/verdict.h"

namespace assay {

struct GateBreach {
  int status = kStatusFailed;
  std::string reason;
};

struct GatedMetric {
  const MetricTiming* timing = nullptr;
  std::string_view by;  // what follows "slower" in a sentence
};

// The measured metrics that the limit applies to. The headline comes first.
std::vector<GatedMetric> gated_metrics(const Timing& timing);

// Nothing if the timing is within the limit. The breach has the status 1 if it is surely beyond,
// and 2 if that could not be decided.
std::optional<GateBreach> check_slowdown(const Timing& timing, double percent);

// Whether the gated metrics are each clearly on one side of the limit.
bool is_gate_settled(const Timing& timing, double percent);

}  // namespace assay
