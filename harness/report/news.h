// What is new in a run, against an earlier one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/groups.h"
#include "model/report.h"
#include "model/timeline.h"
#include "report/past.h"

namespace assay {

// In order of urgency. kFailing includes a result that now fails in another way. kBothSlower means
// that the reference slowed down too. kUnchecked is a result that was removed, skipped or pinned.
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
  // Whether this item stands for the rest of a group, with a title such as "and 17 more".
  bool is_rest = false;

  size_t count() const { return std::max<size_t>(results.size(), 1); }
};

struct NewsList {
  NewsKind kind = NewsKind::kFailing;
  std::vector<NewsItem> items;

  // Counts the results, and the benchmarks, modes and candidates that are gone.
  size_t count() const;
};

struct News {
  std::optional<PastResult> since;  // the run that it is compared with; without one nothing is new
  std::vector<NewsList> lists;      // one for each kind, in their order

  const NewsList& of(NewsKind kind) const { return lists.at(static_cast<size_t>(kind)); }
};

// If the earlier run skipped a result, the result is compared with the latest run before that which
// judged it, so that a skip hides no change. Times are compared only on the same hardware.
News news_of(const Report& report, const std::vector<Timeline>& timelines);

// Shortens the news for a reader. What is newly failing or drifting is put in the order of
// `groups`. Only the first few of each group keep an item of their own, so that a flood of one
// failure hides no other.
News folded_by_groups(News news, const Report& report, const std::vector<Group>& groups);

}  // namespace assay
