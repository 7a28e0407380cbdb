// What is new in a run, against an earlier one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/report.h"
#include "model/timeline.h"
#include "report/past.h"

namespace assay {

// In the order of their urgency. kFailing is also for what now fails in another way, and kUnchecked
// for what was removed, skipped or pinned.
enum class NewsKind { kFailing, kDrifting, kSlower, kBothSlower, kFixed, kUnchecked };
constexpr auto names_of(NewsKind) {
  return names("newly failing", "newly drifting", "newly slower", "both slower", "fixed",
               "no longer checked");
}

// One mode's results that changed in the same way. Its texts are printable.
struct NewsItem {
  std::vector<size_t> results;  // indices into the report's; none for what is gone
  std::string title;            // "nn [clang]", "hotspot [3 candidates]"
  std::string change;           // "pass -> mismatch; moved: candidate"
  std::vector<ResultName> gone;
  bool is_rest = false;  // of a group, whose first few stand before it; the title is "and 17 more"

  size_t count() const { return std::max<size_t>(results.size(), 1); }
};

struct NewsList {
  NewsKind kind = NewsKind::kFailing;
  std::vector<NewsItem> items;

  // Of results, and of benchmarks, modes and candidates that are gone.
  size_t count() const;
};

struct News {
  std::optional<PastResult> since;  // the run that it is compared with; without one nothing is new
  std::vector<NewsList> lists;      // one for each kind, in their order

  const NewsList& of(NewsKind kind) const { return lists.at(static_cast<size_t>(kind)); }
};

// A result that the earlier run skipped is set against the latest before it that judged it, so that
// a skip hides no change. Times are compared only on the same hardware.
News news_of(const Report& report, const std::vector<Timeline>& timelines);

}  // namespace assay
