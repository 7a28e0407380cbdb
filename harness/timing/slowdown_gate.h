// `--max-slowdown`.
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

}  // namespace assay
