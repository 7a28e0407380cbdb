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

}  // namespace
}  // namespace assay::kernel
