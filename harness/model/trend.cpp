#include "model/trend.h"

namespace assay {

bool was_judged(const PastResult& past) {
  return past.verdict != Verdict::kSkipped && past.status != kStatusTrouble;
}

Trend trend_of(const Timeline& timeline) {
  Trend trend;
  const PastResult* judged = nullptr;
  for (size_t i = 0; i < timeline.runs.size(); ++i) {
    const PastResult& past = timeline.runs[i];
    const PastResult& first = timeline.runs[trend.since];
    if (past.verdict != first.verdict || past.is_too_slow != first.is_too_slow ||
        (past.verdict == Verdict::kPass && past.status != first.status))
      trend.since = i;
    if (!was_judged(past)) continue;
    if (judged && (judged->status == kStatusOk) != (past.status == kStatusOk)) ++trend.flips;
    judged = &past;
  }
  return trend;
}

}  // namespace assay
