#include "kernel/scores/scores.h"

#include <gmock/gmock.h>

#include "base/json.h"
#include "kernel/scores/feedback.h"

namespace assay::kernel {
namespace {

using ::testing::HasSubstr;

const Workload kGigabyte = {"w", "n=1", {}, {{"out", Dtype::kInt8, {1'000'000'000}}}};

TEST(KernelScores, AGpuSolutionShowsItsShareOfTheCopyBandwidth) {
  const SolutionResult solution = {
      .name = "fast",
      .language = Language::kCuda,
      .on_gpu = true,
      .hardware = "a GPU",
      .copy_bandwidth = 4e9,
      .evaluations = {{.status = Status::kPassed, .speed = {0.5, 1.5}}}};
  const KernelResult kernel = {"fill", {kGigabyte}, {solution}};
  const std::string text = scores_text(kernel, Palette());
  EXPECT_THAT(text, HasSubstr("fill on a GPU, copy 4 GB/s"));
  EXPECT_THAT(text, ::testing::ContainsRegex("500 ms +3.00x [^G]* 2.0 GB/s +50% of copy"));
  EXPECT_THAT(text, HasSubstr("the reference ran on the CPU"));
  EXPECT_EQ(scores_json({kernel})["solutions"][0]["workloads"][0]["share_of_copy"], 0.5);
}

SolutionResult noisy(const std::string& name, double speedup, Language language = Language::kCpp) {
  return {.name = name,
          .language = language,
          .evaluations = {{.status = Status::kPassed, .speed = {1, speedup, 1.25}}}};
}

TEST(KernelScores, SpeedsWithinTheNoiseAreNotToldApart) {
  const KernelResult kernel = {
      "fill", {kGigabyte}, {noisy("copy", 0.9), noisy("fast", 4), noisy("close", 3)}};
  const std::string text = scores_text(kernel, Palette());
  EXPECT_THAT(text, ::testing::ContainsRegex("4.00x \\[3.20, 5.00\\][^\n]*\n +1  close"));
  EXPECT_THAT(text, HasSubstr("cannot be told from that of fast\n     3  copy"));
  EXPECT_THAT(text, ::testing::EndsWith("cannot be told from the reference's\n\n"));
  EXPECT_DOUBLE_EQ(scores_json({kernel})["solutions"][0]["noise"].get<double>(), 1.25);
}

TEST(KernelScores, TwoSolutionsOfOneNameShowTheirLanguages) {
  const KernelResult kernel = {
      "fill", {kGigabyte}, {noisy("a", 9), noisy("a", 3, Language::kPython)}};
  EXPECT_THAT(scores_text(kernel, Palette()), HasSubstr("2  a (python)"));
}

TEST(KernelScores, FeedbackStaysShortHoweverManyWorkloadsFail) {
  const std::vector<Workload> workloads(50, kGigabyte);
  SolutionResult solution;
  solution.evaluations.assign(50, {Status::kCompileError, "it failed", "a.cpp:1: no\nmore"});
  EXPECT_EQ(feedback_of(solution, workloads),
            "COMPILE_ERROR: it failed\n  | a.cpp:1: no\n  | more");
  solution.evaluations.assign(50, {Status::kTimeout, "slow"});
  EXPECT_THAT(feedback_of(solution, workloads),
              ::testing::EndsWith("TIMEOUT on w (n=1): slow\nand 47 more failed workloads"));
}

TEST(KernelScores, ASolutionThatOnlyCallsItsOperatorIsToldSo) {
  SolutionResult solution = noisy("wraps", 1);
  EXPECT_THAT(remarks_on(solution, {kGigabyte}), ::testing::IsEmpty());
  solution.evaluations[0].calls_reference = true;
  EXPECT_THAT(remarks_on(solution, {kGigabyte}),
              ::testing::ElementsAre("it only calls the operator that it stands for"));
}

TEST(KernelScores, TheReportHasEachWarningAndFailsAProblemWithoutASolution) {
  SolutionResult solution = noisy("a", 2);
  solution.evaluations[0].warnings = {"of its workload"};
  solution.evaluations[0].calls_reference = true;
  const Report report = scores_report({{"fill", {kGigabyte}, {solution}}, {"open", {kGigabyte}}});
  ASSERT_EQ(report.results.size(), 2);
  std::vector<std::string> warnings;
  for (const Warning& warning : report.results[0].warnings) warnings.push_back(warning.message);
  EXPECT_THAT(warnings, ::testing::ElementsAre("of its workload", HasSubstr("only calls")));
  const Result& unsolved = report.results[1];
  EXPECT_EQ(unsolved.benchmark, "open");
  EXPECT_EQ(unsolved.verdict, Verdict::kCandidateFailed);
  EXPECT_EQ(unsolved.status, kStatusFailed);
  EXPECT_EQ(unsolved.reason, "it has no solution");
}

TEST(KernelScores, AWrongOperatorIsToldWhenBackendBenchWouldPassIt) {
  for (const bool passes_there : {false, true}) {
    const SolutionResult solution = {
        .name = "rough",
        .evaluations = {{.status = Status::kIncorrectNumerical, .upstream_correct = passes_there}}};
    const std::string text = scores_text({.definition = "relu",
                                          .workloads = {kGigabyte},
                                          .solutions = {solution},
                                          .has_upstream = true,
                                          .form = Form::kOperator,
                                          .is_timed = false},
                                         Palette());
    EXPECT_THAT(text, HasSubstr("relu rough incorrect: 0 of 1 sample passed\n"));
    EXPECT_EQ(text.ends_with("BackendBench's own tolerance would pass it\n"), passes_there) << text;
  }
}

TEST(KernelScores, TheSummaryGivesTheShareOfAllProblemsThatBeatEachSpeedup) {
  std::vector<KernelResult> problems = {{"a", {kGigabyte}, {noisy("a", 0.6)}},
                                        {"b", {kGigabyte}, {noisy("b", 1.2)}},
                                        {"c", {kGigabyte}, {noisy("c", 3)}},
                                        {"unsolved", {kGigabyte}}};
  for (KernelResult& problem : problems) problem.form = Form::kProblem;
  EXPECT_THAT(scores_summary(problems),
              ::testing::EndsWith("\nfast_0 0.75, fast_0.5 0.75, fast_0.8 0.50, fast_1 0.50, "
                                  "fast_1.5 0.25, fast_2 0.25\n"));
}

}  // namespace
}  // namespace assay::kernel
