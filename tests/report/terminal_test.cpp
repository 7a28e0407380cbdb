#include "report/terminal/terminal.h"

#include <gmock/gmock.h>

#include "report/terminal/history.h"
#include "support/sample_report.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string plain_result(const Result& result) { return render_result(result, {}, Palette()); }

TEST(Terminal, ShowsALineForEachResultAndEvidenceUnderAFailure) {
  Result timed = sample_result("pathfinder", Verdict::kPass);
  timed.timing = sample_timing(1.04);
  Result drifted = sample_result("hotspot", Verdict::kBaselineDrift);
  drifted.next = "assay baseline review hotspot";
  EXPECT_EQ(render_terminal(report_with({drifted, timed}), Palette()),
            R"(reference gcc    g++ 12.2.0
candidate clang  clang 14.0.6

    1  baseline-drift: numbers differ by the order of 1e-2
         hotspot    next: assay baseline review hotspot

  baseline-drift    hotspot     both sides agree, and differ from the baseline
      4090 numbers differ in 8199 tokens; max abs 20.757, max rel 6.0%  (- baseline, + reference)
      stdout:2    grid 64 x 64
             3  - 0 323.833
             4  - 1 323.861
             3  + 0 323.829
                    ^^^^^^^
             4  + 1 323.870
                    ^^^^^^^
             5    2 323.900
      changed since it was saved: version (gcc 11.4.0 -> gcc 12.2.0), source
      next: assay baseline review hotspot
  pass              pathfinder  1.04x faster [1.03, 1.05]

1 pass, 1 baseline-drift; geometric mean 1.04x over 1
run r12, 74 s
)");
}

TEST(Terminal, NamesCandidatesOnlyWhenThereAreSeveral) {
  const Result result = sample_result("nn", Verdict::kPass);
  EXPECT_THAT(render_result(result, columns_for({"nn"}, {"clang"}), Palette()),
              Not(HasSubstr("clang")));
  EXPECT_THAT(render_result(result, columns_for({"nn"}, {"clang", "icx"}), Palette()),
              HasSubstr("nn  clang"));
}

TEST(Terminal, MarksTokensInReverseVideoWhenThereIsColour) {
  const std::string text = render_comparison(sample_difference(), Palette(true), 0);
  EXPECT_THAT(text, HasSubstr("0 \x1b[7m323.829\x1b[27m"));
  EXPECT_THAT(text, Not(HasSubstr("^")));
}

TEST(Terminal, SaysThatARunIsAShardOrRejudged) {
  Report report = report_with({});
  report.shard = Shard{2, 3};
  report.rejudged = "r07";
  EXPECT_THAT(render_heading(report, Palette()),
              HasSubstr("shard 2 of 3; rejudged from the outputs of run r07"));
}

TEST(Terminal, GivesTheReasonOfAPassThatBrokeTheSlowdownLimit) {
  Result result = sample_result("nn", Verdict::kPass);
  result.timing = sample_timing(0.5);
  result.status = kStatusFailed;
  result.reason = "slower than --max-slowdown allows";
  EXPECT_THAT(plain_result(result), HasSubstr("--max-slowdown"));
  EXPECT_THAT(plain_result(result), HasSubstr("2.00x slower [1.96, 2.04]"));
}

TEST(Terminal, ListsKernelsWithTheirResourcesAndCopiesApart) {
  const std::string text = plain_result(sample_report().results[24]);
  EXPECT_THAT(text, HasSubstr("gpu-copies 600 us -> 600 us"));
  EXPECT_THAT(
      text, ::testing::ContainsRegex(
                "diffuse.* 200 +1.4 ms -> 1.56 ms +32 -> 40 +0 B -> 16 B +changed +1.11x slower"));
  EXPECT_THAT(text, ::testing::ContainsRegex("fill.*only in the candidate"));
}

TEST(Terminal, ShowsStepsAndReproductionOnlyForFailures) {
  Result result = sample_report().results[0];
  for (const char* part : {"step: drop '^timer:' (wall-clock time): 1 line on each side",
                           "  - mask:", "outputs of gcc: .assay/", "reproduce clang: cd "}) {
    EXPECT_THAT(plain_result(result), HasSubstr(part));
  }
  result.verdict = Verdict::kPass;
  result.status = kStatusOk;
  EXPECT_EQ(split_lines(plain_result(result)).size(), 1);
}

TEST(Terminal, ShowsAnArrayByIndex) {
  Comparison comparison = sample_difference();
  comparison.first =
      DifferencePlace{.output = "grid.bin", .index = 17, .expected = "1", .actual = "2"};
  comparison.diff.clear();
  EXPECT_THAT(render_comparison(comparison, Palette(), 0),
              HasSubstr("grid.bin[17]  - 1\n        [17]  + 2\n"));
}

TEST(Terminal, AShortenedDiffKeepsBothSidesOfTheFirstDifference) {
  const std::string text = plain_result(report_of_failures(1).results[0]);
  EXPECT_THAT(text, HasSubstr("3  - 323.83304"));
  EXPECT_THAT(text, HasSubstr("3  + 323.82911"));
  EXPECT_THAT(text, Not(HasSubstr("22  - ")));
}

std::string history_text(const std::vector<Timeline>& timelines) {
  HistoryText text((Palette()));
  for (const Timeline& timeline : timelines) text.add(timeline);
  return text.finish();
}

TEST(History, NamesTheRunOfEachChangeAndWhatFlips) {
  const std::string text = history_text(sample_history(sample_report()));
  EXPECT_THAT(text, HasSubstr("r12  pass -> mismatch; commit 3f9c2d1e07ab"));
  EXPECT_THAT(text, HasSubstr("r12  1.02x faster -> 1.06x slower"));
  EXPECT_THAT(text, ::testing::EndsWith("flipping back and forth: bfs (gcc vs clang, 6 flips)\n"));
}

TEST(History, ShowsTheLatestChangesAndCountsTheRest) {
  Timeline timeline = {"nn", "default", "gcc", "clang"};
  for (int night = 0; night <= 11; ++night) {
    timeline.runs.push_back({.run = "night" + std::to_string(night),
                             .verdict = night % 2 == 0 ? Verdict::kPass : Verdict::kMismatch});
  }
  const std::string text = history_text({timeline});
  EXPECT_THAT(text, HasSubstr("4 earlier changes left out\n      night4  mismatch -> pass\n"));
  EXPECT_THAT(text, HasSubstr("night11  pass -> mismatch\n"));
}

TEST(History, DoesNotCompareTimesAcrossHardware) {
  Timeline timeline = {"nn", "default", "gcc", "clang"};
  timeline.runs = {{.run = "a", .hardware = "one", .estimate = sample_estimate(2)},
                   {.run = "b", .hardware = "two", .estimate = sample_estimate(1)}};
  const std::string text = history_text({timeline});
  EXPECT_THAT(text, HasSubstr("on other hardware: two"));
  EXPECT_THAT(text, Not(HasSubstr("2.00x faster ->")));
}

}  // namespace
}  // namespace assay::testing
