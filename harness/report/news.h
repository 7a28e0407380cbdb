// What is new in a run, against the runs before it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/report.h"
#include "model/timeline.h"

namespace assay {

using Past = std::span<const PastResult>;

// For each of the report's results, the runs before this one, oldest first. A report that is not in
// a timeline has all of it as its past. The spans point into `timelines`.
std::vector<Past> pasts_of(const Report& report, const std::vector<Timeline>& timelines);

struct NewsItem {
  size_t result = 0;   // an index into the report's results
  std::string change;  // "pass -> mismatch; moved: candidate"; printable
};

struct News {
  bool has_past = false;                // without one nothing is new
  std::vector<NewsItem> newly_failing;  // also those that now fail in another way, or drift
  std::vector<NewsItem> fixed;          // a pin or a skip fixes nothing
  std::vector<NewsItem> newly_slower;   // than when last timed on this hardware
};

// Each result is set against the latest run that judged it, so that a skip hides no change.
News news_of(const Report& report, const std::vector<Timeline>& timelines);

}  // namespace assay
