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

bool got_slower(const Estimate& before, const Estimate& now) {
  const bool turned = now.change == Change::kSlower && before.change != Change::kSlower &&
                      now.speedup < before.speedup;
  return turned || fell_behind(before, now);
}

std::vector<SpeedFall> speed_falls(std::span<const PastResult> runs) {
  std::vector<SpeedFall> falls;
  for (size_t i = 0; i < runs.size(); ++i) {
    if (!runs[i].estimate || runs[i].hardware != runs.back().hardware) continue;
    const PastResult* const before = last_timed_on(runs.first(i), runs[i].hardware);
    if (before && got_slower(*before->estimate, *runs[i].estimate))
      falls.push_back({i, *before->estimate});
  }
  return falls;
}

}  // namespace assay
