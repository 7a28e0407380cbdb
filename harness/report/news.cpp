#include "report/news.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/trend.h"
#include "report/speed_change.h"
#include "report/standing.h"
#include "report/wording.h"

namespace assay {
namespace {

std::vector<NewsItem>& items_in(News& news, NewsKind kind) {
  return news.lists.at(static_cast<size_t>(kind)).items;
}

void add_news(News& news, NewsKind kind, const Report& report, size_t index, std::string change) {
  std::vector<NewsItem>& items = items_in(news, kind);
  const Result& result = report.results[index];
  for (auto item = items.rbegin(); item != items.rend(); ++item) {
    const Result& other = report.results[item->results.front()];
    if (other.benchmark != result.benchmark) break;
    if (other.mode != result.mode || item->change != change) continue;
    item->results.push_back(index);
    item->title = fmt::format("{} [{} candidates]", title_of(result, false), item->results.size());
    return;
  }
  items.push_back({{index}, title_of(result, report.candidates.size() > 1), std::move(change)});
}

// `before` is null if no earlier run judged it.
std::optional<NewsKind> kind_of_news(const Result& result, const PastResult* before) {
  const Standing now = standing_of(result);
  if (now == Standing::kUnjudged) return std::nullopt;
  const Standing was = before ? standing_of(before->verdict, before->status) : Standing::kSkipped;
  if (before && before->verdict == result.verdict && was == now) return std::nullopt;
  if (now == Standing::kFailed) return NewsKind::kFailing;
  if (!before) return now == Standing::kDrifted ? std::optional(NewsKind::kDrifting) : std::nullopt;
  // Drift that a flag no longer fails is neither new nor fixed.
  if (now == Standing::kDrifted)
    return before->verdict == result.verdict ? std::nullopt : std::optional(NewsKind::kDrifting);
  if (result.verdict == Verdict::kSkipped || result.verdict == Verdict::kKnownFailure)
    return NewsKind::kUnchecked;
  if (was <= Standing::kDrifted || before->verdict == Verdict::kKnownFailure)
    return NewsKind::kFixed;
  return std::nullopt;
}

std::string describe_news(const Result& result, const PastResult* before) {
  const std::string_view now = verdict_word(result);
  const std::string_view was = before ? verdict_word(before->verdict, before->status) : "";
  std::string text = !before      ? fmt::format("{}, not judged before", now)
                     : was == now ? fmt::format("{}: {}", now, describe_outcome(result))
                                  : fmt::format("{} -> {}", was, now);
  if (result.verdict == Verdict::kSkipped) return text + ": " + describe_outcome(result);
  if (result.moved && needs_evidence(result))
    text += fmt::format("; moved: {}", name_of(*result.moved));
  return text;
}

void note_result(News& news, const Report& report, size_t index, Past past) {
  const Result& result = report.results[index];
  const bool still_skipped = result.verdict == Verdict::kSkipped && !past.empty() &&
                             past.back().verdict == Verdict::kSkipped;
  const auto judged = std::find_if(past.rbegin(), past.rend(), was_judged);
  const PastResult* const before = judged == past.rend() ? nullptr : &*judged;
  if (const auto kind = kind_of_news(result, before); kind && !still_skipped)
    add_news(news, *kind, report, index, describe_news(result, before));

  const PastResult* const timed = last_timed_on(past, report.hardware);
  if (!result.timing || !timed) return;
  const Estimate& now = result.timing->headline().estimate;
  if (got_slower(*timed->estimate, now))
    add_news(news, NewsKind::kSlower, report, index, describe_speed_change(*timed->estimate, now));
}

// Only a run of the whole suite can tell that a benchmark has left it.
void note_removals(News& news, const Report& report, const std::vector<Timeline>& timelines) {
  if (!report.whole || report.shard || !report.rejudged.empty()) return;
  std::set<std::string_view> present;
  for (const Result& result : report.results) present.insert(result.benchmark);
  std::map<std::string_view, const PastResult*> worst;
  for (const Timeline& timeline : timelines) {
    if (present.contains(timeline.benchmark)) continue;
    const Past past = past_in(timeline, report);
    const auto last = std::ranges::find(past, news.since->run, &PastResult::run);
    if (last == past.end()) continue;
    const PastResult*& kept = worst[timeline.benchmark];
    if (!kept ||
        standing_of(last->verdict, last->status) < standing_of(kept->verdict, kept->status))
      kept = &*last;
  }
  std::vector<NewsItem> removed;
  removed.reserve(worst.size());
  for (const auto& [benchmark, last] : worst) {
    removed.push_back({{},
                       whole_name(benchmark),
                       fmt::format("{} -> removed", verdict_word(last->verdict, last->status))});
  }
  std::vector<NewsItem>& items = items_in(news, NewsKind::kUnchecked);
  items.insert(items.begin(), removed.begin(), removed.end());
}

}  // namespace

size_t NewsList::count() const {
  size_t all = 0;
  for (const NewsItem& item : items) all += std::max<size_t>(1, item.results.size());
  return all;
}

News news_of(const Report& report, const std::vector<Timeline>& timelines) {
  News news;
  for (size_t i = 0; i < names_of(NewsKind()).size(); ++i)
    news.lists.push_back({static_cast<NewsKind>(i)});
  const std::vector<Past> pasts = pasts_of(report, timelines);
  const PastResult* const since = run_to_compare_with(report, pasts);
  if (!since) return news;
  news.since = *since;
  for (size_t i = 0; i < pasts.size(); ++i)
    note_result(news, report, i, past_up_to(pasts[i], *since));
  note_removals(news, report, timelines);
  std::ranges::stable_sort(items_in(news, NewsKind::kFailing), {}, [&](const NewsItem& item) {
    return allows_timing(report.results[item.results.front()].verdict);
  });
  return news;
}

}  // namespace assay
