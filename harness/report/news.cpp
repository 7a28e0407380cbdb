#include "report/news.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text.h"
#include "model/groups.h"
#include "model/signature.h"
#include "model/speed_change.h"
#include "model/trend.h"
#include "report/grade.h"
#include "report/wording.h"

namespace assay {
namespace {

std::vector<NewsItem>& items_in(News& news, NewsKind kind) {
  return news.lists.at(static_cast<size_t>(kind)).items;
}

// Adds an item, or joins the result to the item of another candidate that changed in the same way.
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

bool has_other_signature(const Result& result, const PastResult& before) {
  return !before.signature.empty() && before.signature != signature_of(result);
}

// `before` is the result in the latest run that judged it, or null if none did.
std::optional<NewsKind> kind_of_news(const Result& result, const PastResult* before) {
  const Grade now = grade_of(result);
  if (now == Grade::kUnjudged) return std::nullopt;
  const Grade was = before ? grade_of(before->verdict, before->status) : Grade::kSkipped;
  if (before && before->verdict == result.verdict && was == now) {
    if (now > Grade::kDrifted || !has_other_signature(result, *before)) return std::nullopt;
    return now == Grade::kFailed ? NewsKind::kFailing : NewsKind::kDrifting;
  }
  if (now == Grade::kFailed) return NewsKind::kFailing;
  if (!before) return now == Grade::kDrifted ? std::optional(NewsKind::kDrifting) : std::nullopt;
  // Drift that a flag no longer fails is neither new nor fixed.
  if (now == Grade::kDrifted)
    return before->verdict == result.verdict ? std::nullopt : std::optional(NewsKind::kDrifting);
  const bool had_baseline = before->verdict == Verdict::kPass ||
                            before->verdict == Verdict::kBaselineDrift ||
                            before->verdict == Verdict::kBadBaseline;
  if (result.verdict == Verdict::kSkipped || result.verdict == Verdict::kKnownFailure ||
      (result.verdict == Verdict::kNoBaseline && had_baseline))
    return NewsKind::kUnchecked;
  if (was <= Grade::kDrifted || before->verdict == Verdict::kKnownFailure) return NewsKind::kFixed;
  return std::nullopt;
}

std::string describe_news(const Result& result, const PastResult* before) {
  const std::string_view now = verdict_word(result);
  const std::string_view was = before ? verdict_word(*before) : "";
  const std::string signature = signature_of(result).value_or("");
  if (before && was == now && has_other_signature(result, *before))
    return fmt::format("{}: {}; it was: {}", now, signature, as_signature(before->signature));
  std::string text;
  if (!before) {
    text = fmt::format("{}, not judged before", now);
  } else if (was == now) {
    text = fmt::format("{}: {}", now, describe_outcome(result));
  } else {
    text = fmt::format("{} -> {}", was, now);
  }
  if (result.verdict == Verdict::kSkipped) return text + ": " + describe_outcome(result);
  if (result.moved && needs_evidence(result))
    text += fmt::format("; moved: {}", name_of(*result.moved));
  return result.failure && needs_evidence(result) && signature != now ? text + ": " + signature
                                                                      : text;
}

// How a result differs from `before`, its result in an earlier run.
struct ResultChange {
  NewsKind kind;
  std::string change;
  const PastResult* before;
};

std::optional<ResultChange> change_of_verdict(const Result& result, Past past) {
  if (result.verdict == Verdict::kSkipped && !past.empty() &&
      past.back().verdict == Verdict::kSkipped)
    return std::nullopt;
  const auto judged = std::find_if(past.rbegin(), past.rend(), was_judged);
  const PastResult* const before = judged == past.rend() ? nullptr : &*judged;
  const auto kind = kind_of_news(result, before);
  return kind ? std::optional(ResultChange{*kind, describe_news(result, before), before})
              : std::nullopt;
}

// The runs of one result, with the report's as the last.
struct SpeedTrend {
  Past past;
  std::vector<PastResult> runs;
  size_t timed_results = 0;  // in the report

  SpeedTrend(const Timing& timing, const Report& report, Past earlier, size_t timed)
      : past(earlier), runs(earlier.begin(), earlier.end()), timed_results(timed) {
    runs.push_back(timed_now(timing, report.hardware));
  }

  std::optional<ResultChange> loss_of_speed() const {
    const auto shift = shift_in_last_run(runs, timed_results);
    if (!shift || !shift->is_fall()) return std::nullopt;
    return ResultChange{
        NewsKind::kSlower,
        describe_speed_change(shift->before, runs.back().estimate.value_or(Estimate())),
        &past[shift->since]};
  }

  std::optional<ResultChange> shared_loss_of_speed() const {
    const auto both = shared_slowdown(runs, timed_results);
    if (!both) return std::nullopt;
    return ResultChange{NewsKind::kBothSlower,
                        fmt::format("the reference by {:.0f}%, the candidate by {:.0f}%",
                                    100 * (both->reference - 1), 100 * (both->candidate - 1)),
                        &past.back()};
  }
};

// Adds what is new about one result since the run `since`. A smaller run may have come in between,
// such as a night that lost a shard. A result that was well in that run, and is bad again, is news
// too.
void note_result(News& news, const Report& report, size_t index, Past past, const PastResult& since,
                 size_t timed) {
  const Result& result = report.results[index];
  const Past compared = past_up_to(past, since);
  const auto note = [&](const auto& find) {
    if (const std::optional<ResultChange> found = find(compared))
      return add_news(news, found->kind, report, index, found->change);
    if (compared.size() == past.size()) return;
    const std::optional<ResultChange> relapse = find(past);
    if (!relapse || !relapse->before || relapse->kind > NewsKind::kSlower) return;
    // A run by day often has other flags, and so another status for the same verdict.
    if (relapse->kind != NewsKind::kSlower && relapse->before->verdict == result.verdict) return;
    add_news(news, relapse->kind, report, index,
             fmt::format("{}; since run {}", relapse->change, one_line(relapse->before->run, 100)));
  };
  note([&](Past runs) { return change_of_verdict(result, runs); });
  if (!result.timing) return;
  const auto trend = [&](Past runs) { return SpeedTrend(*result.timing, report, runs, timed); };
  note([&](Past runs) { return trend(runs).loss_of_speed(); });
  note([&](Past runs) { return trend(runs).shared_loss_of_speed(); });
}

// Finds the benchmarks, modes and candidates that an earlier run had and the report lacks.
class RemovalFinder {
 public:
  explicit RemovalFinder(const Report& report) : report_(report) {
    for (const Result& result : report.results) modes_[result.benchmark].insert(result.mode);
  }

  // Returns the title of what is gone, and what has become of it. A run may well leave out a
  // candidate, so a candidate is named only if its last result failed.
  std::optional<std::pair<std::string, const char*>> of(const Timeline& timeline,
                                                        const PastResult& last) const {
    const auto modes = modes_.find(timeline.benchmark);
    if (modes == modes_.end()) return {{display_name(timeline.benchmark), "removed"}};
    if (!modes->second.contains(timeline.mode))
      return {{display_name(timeline.benchmark + "/" + timeline.mode), "removed"}};
    if (timeline.candidate && std::ranges::count(report_.candidates, *timeline.candidate) == 0 &&
        grade_of(last.verdict, last.status) == Grade::kFailed)
      return {{"the candidate " + display_name(*timeline.candidate), "not in this run"}};
    return std::nullopt;
  }

 private:
  const Report& report_;
  std::map<std::string_view, std::set<std::string_view>> modes_;
};

// Only a run of the whole suite can tell that something has left it.
void note_removals(News& news, const Report& report, const std::vector<Timeline>& timelines) {
  if (!report.whole || report.shard || !report.rejudged.empty()) return;
  const RemovalFinder removals(report);
  std::map<std::pair<std::string, std::string_view>, const PastResult*> worst;
  std::map<std::pair<std::string, std::string_view>, std::vector<ResultName>> names;
  for (const Timeline& timeline : timelines) {
    const Past past = past_in(timeline, report);
    const auto last = std::ranges::find(past, news.since->run, &PastResult::run);
    const auto gone = last == past.end() ? std::nullopt : removals.of(timeline, *last);
    if (!gone) continue;
    names[*gone].push_back({timeline.benchmark, timeline.mode, timeline.candidate});
    const PastResult*& kept = worst[*gone];
    if (!kept || grade_of(last->verdict, last->status) < grade_of(kept->verdict, kept->status))
      kept = &*last;
  }
  std::vector<NewsItem> removed;
  removed.reserve(worst.size());
  for (const auto& [gone, last] : worst) {
    removed.push_back(
        {{}, gone.first, fmt::format("{} -> {}", verdict_word(*last), gone.second), names[gone]});
  }
  std::ranges::stable_sort(removed, name_less, &NewsItem::title);
  std::vector<NewsItem>& items = items_in(news, NewsKind::kUnchecked);
  items.insert(items.begin(), removed.begin(), removed.end());
}

// `group_of` has the place of each result's group.
void fold_items(std::vector<NewsItem>& items, const std::vector<size_t>& group_of) {
  constexpr size_t kNamed = 3;
  const auto group = [&](const NewsItem& item) { return group_of[item.results.front()]; };
  std::ranges::stable_sort(items, {}, group);
  std::vector<size_t> keys(items.size());
  std::ranges::transform(items, keys.begin(), group);
  std::vector<NewsItem> folded;
  for (const std::vector<size_t>& members : indices_by_key(keys)) {
    NewsItem rest = {.is_rest = true};
    for (size_t i = 0; i < members.size(); ++i) {
      NewsItem& item = items[members[i]];
      if (i < kNamed || members.size() == kNamed + 1) {
        folded.push_back(std::move(item));
      } else {
        std::ranges::copy(item.results, std::back_inserter(rest.results));
      }
    }
    rest.title = fmt::format("and {} more", rest.results.size());
    rest.change = "with the same signature";
    if (!rest.results.empty()) folded.push_back(std::move(rest));
  }
  items = std::move(folded);
}

}  // namespace

size_t NewsList::count() const {
  size_t all = 0;
  for (const NewsItem& item : items) all += item.count();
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
  const auto timed = static_cast<size_t>(std::ranges::count_if(
      report.results, [](const Result& result) { return result.timing.has_value(); }));
  for (size_t i = 0; i < pasts.size(); ++i) note_result(news, report, i, pasts[i], *since, timed);
  note_removals(news, report, timelines);
  return news;
}

News folded_by_groups(News news, const Report& report, const std::vector<Group>& groups) {
  std::vector<size_t> group_of(report.results.size());
  for (size_t place = 0; place < groups.size(); ++place) {
    for (const size_t i : groups[place].results) group_of[i] = place;
  }
  for (const NewsKind kind : {NewsKind::kFailing, NewsKind::kDrifting})
    fold_items(items_in(news, kind), group_of);
  return news;
}

}  // namespace assay
