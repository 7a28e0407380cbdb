#include "report/wording.h"

#include <gmock/gmock.h>

#include "support/sample_report.h"

namespace assay::testing {
namespace {

TEST(Wording, ANarrowIntervalGetsAThirdDecimal) {
  EXPECT_EQ(describe_speedup({1.04, 1.03, 1.05, Change::kFaster}), "1.04x faster [1.03, 1.05]");
  EXPECT_EQ(describe_speedup({0.98, 0.979, 0.981, Change::kSlower}),
            "0.980x slower [0.979, 0.981]");
  EXPECT_EQ(format_speedup(0.00123), "0.00123x");
}

TEST(Wording, FiguresOfAStructuralDifferenceLeaveOutTheNumbers) {
  Comparison comparison = sample_difference();
  comparison.difference = Difference::kStructure;
  comparison.tokens = TokenCounts{10, 8};
  EXPECT_EQ(describe_figures(comparison), "the structure differs: 8 tokens where there were 10");
}

TEST(Wording, FiguresSayHowManyNumbersAToleranceRejected) {
  Comparison comparison = sample_difference();
  comparison.policy = PolicyKind::kTolerance;
  comparison.numbers = {
      .differing = 1, .failing = 1, .unequal = 1, .max_abs = 0.5, .max_rel = 2e-7};
  EXPECT_EQ(describe_figures(comparison),
            "1 number differs in 8199 tokens, 1 beyond the tolerance; max abs 0.5, max rel 2e-07");
}

TEST(Wording, ARunOfSkipsIsNotCalledFreeOfFailures) {
  const auto status = [](Verdict verdict) {
    return describe_status(report_with({sample_result("nn", verdict)}));
  };
  EXPECT_EQ(status(Verdict::kSkipped), "Nothing was compared");
  EXPECT_EQ(status(Verdict::kPass), "No failure in 1 result");
  EXPECT_EQ(status(Verdict::kBaselineDrift), "1 of 1 result drifted");
  EXPECT_EQ(describe_status(sample_report()), "10 of 24 results failed, and 2 drifted");
}

TEST(Wording, TheMeanSaysWhatItLeftOut) {
  EXPECT_EQ(describe_mean({1.021, 8, {"a", "b"}}), "geometric mean 1.02x over 8; left out: a, b");
  EXPECT_EQ(describe_mean({std::nullopt, 0, {7, "a"}}),
            "nothing was timed; left out: a, a, a, a, a and 2 more");
}

}  // namespace
}  // namespace assay::testing
