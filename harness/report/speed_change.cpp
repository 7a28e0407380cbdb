#include "report/speed_change.h"

#include <algorithm>

namespace assay {

const PastResult* last_timed_on(std::span<const PastResult> past, const std::string& hardware) {
  const auto found = std::find_if(past.rbegin(), past.rend(), [&](const PastResult& result) {
    return result.estimate && result.hardware == hardware;
  });
  return found == past.rend() ? nullptr : &*found;
}

bool fell_behind(const Estimate& before, const Estimate& now) {
  return now.high < before.low && now.speedup < before.speedup * 0.99;
}

}  // namespace assay
