// `--max-slowdown`. It applies to the headline and to the rule's timer, and never passes in the
// place of one that could not be measured.
#pragma once

#include <optional>
#include <string>

#include "model/timing.h"
#include "model/verdict.h"

namespace assay {

struct GateBreach {
  int status = kStatusFailed;
  std::string reason;
};

std::optional<GateBreach> check_slowdown(const Timing& timing, double percent);

// Whether the headline and the rule's timer are each clearly on one side of the limit.
bool is_gate_settled(const Timing& timing, double percent);

}  // namespace assay
