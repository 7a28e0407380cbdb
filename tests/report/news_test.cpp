#include "report/news.h"

#include <gmock/gmock.h>

#include "support/sample_report.h"

namespace assay::testing {
namespace {

using enum Verdict;

Timeline timeline_of(const std::vector<Verdict>& verdicts) {
  Timeline timeline = {"nn", "default", "gcc", "clang"};
  for (const Verdict verdict : verdicts) {
    timeline.runs.push_back({.run = "old" + std::to_string(timeline.runs.size()),
                             .hardware = report_with({}).hardware,
                             .verdict = verdict,
                             .status = sample_result("nn", verdict).status});
  }
  return timeline;
}

std::string told(const News& news) {
  std::string text;
  for (const NewsList& list : news.lists) {
    for (const NewsItem& item : list.items)
      text += replace_all(name_of(list.kind), "newly ", "") + ": " + item.change;
  }
  return text;
}

TEST(News, IsAChangeFromTheLastRunThatJudgedTheResult) {
  const struct {
    std::vector<Verdict> past;
    Verdict now;
    const char* news;
  } cases[] = {
      {{kPass}, kPass, ""},
      {{kPass}, kMismatch, "failing: pass -> mismatch; moved: candidate"},
      {{kPass}, kBaselineDrift, "drifting: pass -> baseline-drift"},
      {{kPass, kMismatch}, kMismatch, ""},
      {{kMismatch, kSkipped}, kMismatch, ""},
      {{kMismatch}, kCandidateFailed, "failing: mismatch -> candidate-failed"},
      {{kSkipped}, kMismatch, "failing: mismatch, not judged before; moved: candidate"},
      {{kMismatch, kSkipped}, kPass, "fixed: mismatch -> pass"},
      {{kMismatch}, kSkipped, "no longer checked: mismatch -> skipped: no data yet"},
      {{kMismatch, kSkipped}, kSkipped, ""},
      {{kKnownFailure}, kPass, "fixed: known-failure -> pass"},
      {{kKnownFailure}, kKnownFailure, ""},
      {{kNoBaseline}, kPass, ""},
      {{kBaselineDrift}, kNoBaseline, "no longer checked: baseline-drift -> no-baseline"},
      {{kMismatch}, kNoBaseline, "fixed: mismatch -> no-baseline"},
      {{kPass}, kError, ""},
      {{kMismatch}, kKnownFailure, "no longer checked: mismatch -> known-failure"},
  };
  for (const auto& [past, now, news] : cases) {
    EXPECT_EQ(told(news_of(report_with({sample_result("nn", now)}), {timeline_of(past)})), news);
  }
}

TEST(News, AnErrorThatBecomesANanIsNews) {
  Report report = report_with({sample_result("nn", kMismatch)});
  Timeline timeline = timeline_of({kMismatch});
  timeline.runs[0].signature = "numbers differ in 'stdout'";
  EXPECT_EQ(told(news_of(report, {timeline})), "");
  NumberFigures& numbers = report.results[0].current->numbers;
  numbers.failing = numbers.non_finite = 1;
  EXPECT_EQ(
      told(news_of(report, {timeline})),
      "failing: mismatch: a NaN or an infinity in 'stdout'; it was: numbers differ in 'stdout'");
}

TEST(News, UsesOnlyTheRunsBeforeTheReport) {
  Report report = report_with({sample_result("nn", kMismatch)});
  const std::vector<Timeline> timelines = {timeline_of({kPass, kMismatch, kMismatch})};
  report.run = "old1";
  EXPECT_EQ(told(news_of(report, timelines)), "failing: pass -> mismatch; moved: candidate");
  report.run = "old0";
  EXPECT_FALSE(news_of(report, timelines).since);
  EXPECT_EQ(told(news_of(report, timelines)), "");
}

TEST(News, ANightlyRunIsComparedWithTheLastOneThatHadAsMuch) {
  const Report report = report_with({sample_result("nn", kMismatch), sample_result("bfs", kPass)});
  std::vector<Timeline> timelines = {timeline_of({kPass, kPass, kMismatch}),
                                     timeline_of({kPass, kPass})};
  timelines[1].benchmark = "bfs";
  const News news = news_of(report, timelines);
  EXPECT_EQ(news.since.value().run, "old1");
  EXPECT_EQ(told(news), "failing: pass -> mismatch; moved: candidate");
  EXPECT_EQ(news_of(report_with({report.results[0]}), timelines).since.value().run, "old2");
}

TEST(News, OnlyAWholeRunTellsThatABenchmarkIsGone) {
  Report report = report_with({sample_result("nn", kPass)});
  std::vector<Timeline> timelines = {timeline_of({kPass, kPass}), timeline_of({kPass, kMismatch}),
                                     timeline_of({kPass})};
  timelines[1].benchmark = "just deleted";
  timelines[2].benchmark = "deleted before";
  EXPECT_EQ(told(news_of(report, timelines)), "");
  report.whole = true;
  EXPECT_EQ(told(news_of(report, timelines)), "no longer checked: mismatch -> removed");
}

TEST(News, AModeOrAFailingCandidateThatIsGoneIsNews) {
  Report report = report_with({sample_result("nn", kPass)});
  report.whole = true;
  report.candidates = {"clang"};
  const auto news_with = [&](const char* mode, const char* candidate, Verdict verdict) {
    std::vector<Timeline> timelines = {timeline_of({kPass}), timeline_of({verdict})};
    timelines[1].mode = mode;
    timelines[1].candidate = candidate;
    const News news = news_of(report, timelines);
    const std::vector<NewsItem>& items = news.of(NewsKind::kUnchecked).items;
    return items.empty() ? "" : items[0].title + ": " + items[0].change;
  };
  EXPECT_EQ(news_with("large", "clang", kMismatch), "nn/large: mismatch -> removed");
  EXPECT_EQ(news_with("default", "icx", kMismatch),
            "the candidate icx: mismatch -> not in this run");
  EXPECT_EQ(news_with("default", "icx", kPass), "");
}

TEST(News, WhatWasWellInASmallerRunSinceAndIsBadAgainIsNews) {
  const auto news = [](const Result& now, const Timeline& past) {
    std::vector<Timeline> timelines = {past, timeline_of({kPass})};
    timelines[1].benchmark = "lost last night";
    return told(news_of(report_with({now, sample_result("lost last night", kPass)}), timelines));
  };
  EXPECT_EQ(news(sample_result("nn", kMismatch), timeline_of({kMismatch, kPass})),
            "failing: pass -> mismatch; moved: candidate; since run old1");
  EXPECT_EQ(news(sample_result("nn", kPass), timeline_of({kPass, kMismatch})), "");

  Result slow = sample_result("nn", kPass);
  slow.timing = sample_timing(1.1);
  Timeline speeds = timeline_of({kPass, kPass});
  speeds.runs[0].estimate = sample_estimate(1.1);
  speeds.runs[1].estimate = sample_estimate(1.2);
  EXPECT_THAT(news(slow, speeds), ::testing::EndsWith("[1.09, 1.11]; since run old1"));

  Result gated = sample_result("nn", kNoBaseline);
  Timeline flags = timeline_of({kNoBaseline, kNoBaseline});
  gated.status = flags.runs[0].status = kStatusFailed;
  flags.runs[1].status = kStatusOk;
  EXPECT_EQ(news(gated, flags), "");
}

TEST(News, IgnoresRunsAgainstAnotherReference) {
  Timeline timeline = timeline_of({kPass});
  timeline.reference = "icx";
  EXPECT_FALSE(news_of(report_with({sample_result("nn", kMismatch)}), {timeline}).since);
}

TEST(News, ComparesTimesBeyondTheirNoiseAndOnTheSameHardware) {
  const auto news = [](double before, double now, const std::string& hardware) {
    Report report = report_with({sample_result("nn", kPass)});
    report.results[0].timing = sample_timing(now);
    report.hardware = "here";
    Timeline timeline = timeline_of({kPass});
    timeline.runs[0].estimate = sample_estimate(before);
    timeline.runs[0].hardware = hardware;
    return told(news_of(report, {timeline}));
  };
  EXPECT_EQ(news(1.2, 1.1, "here"), "slower: 1.20x faster -> 1.10x faster [1.09, 1.11]");
  EXPECT_EQ(news(1.2, 1.19, "here"), "");
  EXPECT_EQ(news(0.8, 0.8, "here"), "");
  EXPECT_EQ(news(1.2, 0.5, "elsewhere"), "");
}

TEST(News, TellsWhenBothSidesBecameSlower) {
  Report report = report_with({sample_result("nn", kPass)});
  report.results[0].timing = sample_timing(1);
  const auto news = [&](double reference_before, double candidate_before) {
    Timeline timeline = timeline_of({kPass, kPass, kPass, kPass});
    for (PastResult& run : timeline.runs) {
      run.estimate = sample_estimate(1);
      run.estimate->reference *= reference_before;
      run.estimate->candidate *= candidate_before;
    }
    return told(news_of(report, {timeline}));
  };
  EXPECT_EQ(news(0.5, 0.8), "both slower: the reference by 100%, the candidate by 25%");
  EXPECT_EQ(news(0.5, 1), "");
  EXPECT_EQ(news(2, 2), "");
}

}  // namespace
}  // namespace assay::testing
