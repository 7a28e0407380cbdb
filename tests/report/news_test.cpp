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
      {{kPass}, kError, ""},
      {{kMismatch}, kKnownFailure, "no longer checked: mismatch -> known-failure"},
  };
  for (const auto& [past, now, news] : cases) {
    EXPECT_EQ(told(news_of(report_with({sample_result("nn", now)}), {timeline_of(past)})), news);
  }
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
  EXPECT_THAT(news(0.995, 0.985, "here"), ::testing::StartsWith("slower"));
  EXPECT_EQ(news(1.2, 1.19, "here"), "");
  EXPECT_EQ(news(0.8, 0.8, "here"), "");
  EXPECT_EQ(news(1.2, 0.5, "elsewhere"), "");
}

}  // namespace
}  // namespace assay::testing
