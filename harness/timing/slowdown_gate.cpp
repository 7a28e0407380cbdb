#include "timing/slowdown_gate.h"

#include "base/error.h"
#include "timing/speedup.h"

namespace assay {

std::optional<GateBreach> check_slowdown(const Timing& timing, double percent) {
  if (!is_surely_slower_than(timing.headline().estimate, percent)) return std::nullopt;
  return GateBreach{.reason =
                        fmt::format("more than {}% slower, which --max-slowdown forbids", percent)};
}

}  // namespace assay
