#include "report/news.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "model/trend.h"
#include "report/remarks.h"
#include "report/speed_change.h"
#include "report/wording.h"

namespace assay {
namespace {

void note_verdict(News& news, size_t index, const Result& result, Past past) {
  const auto before = std::find_if(past.rbegin(), past.rend(), was_judged);
  const bool known = before != past.rend();
  const bool was_bad = known && standing_of(before->verdict, before->status) <= Standing::kDrifted;
  const auto item = [&] {
    const std::string_view now = name_of(result.verdict);
    if (!known) return NewsItem{index, fmt::format("{}, in its first run", now)};
    if (before->verdict == result.verdict) {
      return NewsItem{index, fmt::format("{}: {}", now, describe_outcome(result))};
    }
    return NewsItem{index, fmt::format("{} -> {}", name_of(before->verdict), now)};
  };
  if (standing_of(result) == Standing::kUnjudged) return;
  if (needs_evidence(result)) {
    if (was_bad && before->verdict == result.verdict) return;
    NewsItem& failure = news.newly_failing.emplace_back(item());
    if (result.moved) failure.change += fmt::format("; moved: {}", name_of(*result.moved));
  } else if (result.verdict == Verdict::kPass || result.verdict == Verdict::kNoBaseline) {
    if (was_bad) news.fixed.push_back(item());
  }
}

void note_speed(News& news, size_t index, const Estimate& now, const PastResult* last) {
  if (!last) return;
  const Estimate& before = *last->estimate;
  const bool turned = now.change == Change::kSlower && before.change != Change::kSlower &&
                      now.speedup < before.speedup;
  if (turned || fell_behind(before, now)) {
    news.newly_slower.push_back({index, describe_speed_change(before, now)});
  }
}

}  // namespace

std::vector<Past> pasts_of(const Report& report, const std::vector<Timeline>& timelines) {
  using Key = std::tuple<std::string, std::string, std::optional<std::string>>;
  std::map<Key, Past> known;
  for (const Timeline& timeline : timelines) {
    if (timeline.reference != report.reference) continue;
    const auto own = std::ranges::find(timeline.runs, report.run, &PastResult::run);
    known[{timeline.benchmark, timeline.mode, timeline.candidate}] = {timeline.runs.begin(), own};
  }
  std::vector<Past> pasts;
  pasts.reserve(report.results.size());
  for (const Result& result : report.results) {
    pasts.push_back(known[{result.benchmark, result.mode, result.candidate}]);
  }
  return pasts;
}

News news_of(const Report& report, const std::vector<Timeline>& timelines) {
  const std::vector<Past> pasts = pasts_of(report, timelines);
  News news = {.has_past = !std::ranges::all_of(pasts, &Past::empty)};
  if (!news.has_past) return news;
  for (size_t i = 0; i < pasts.size(); ++i) {
    const Result& result = report.results[i];
    note_verdict(news, i, result, pasts[i]);
    if (result.timing) {
      note_speed(news, i, result.timing->headline().estimate,
                 last_timed_on(pasts[i], report.hardware));
    }
  }
  return news;
}

}  // namespace assay
