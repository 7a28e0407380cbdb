#include "report/wording.h"

#include <gmock/gmock.h>

#include "support/sample_report.h"

namespace assay::testing {
namespace {

TEST(Wording, ANarrowIntervalGetsAThirdDecimal) {
  EXPECT_EQ(describe_speedup({1.04, 1.03, 1.05, Change::kFaster}), "1.04x faster [1.03, 1.05]");
  EXPECT_EQ(describe_speedup({0.98, 0.979, 0.981, Change::kSlower}),
            "1.020x slower [1.019, 1.021]");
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

TEST(Wording, FiguresSayHowManyNumbersRoundingAloneDestroys) {
  Comparison comparison = sample_difference();
  comparison.policy = PolicyKind::kRounding;
  comparison.numbers = {
      .differing = 5, .failing = 5, .unequal = 5, .max_abs = 0.5, .max_rel = 2e-7};
  comparison.rounding = RoundingFigures{.measured = true, .worst_ratio = 4, .uncertain = 2};
  EXPECT_THAT(describe_figures(comparison),
              ::testing::HasSubstr("; 3 beyond that; rounding alone destroys 2 of them"));
  comparison.rounding->uncertain = 0;
  EXPECT_THAT(describe_figures(comparison), ::testing::Not(::testing::HasSubstr("destroys")));
}

TEST(Wording, ARunOfSkipsIsNotCalledFreeOfFailures) {
  const auto status = [](Verdict verdict) {
    return describe_status(report_with({sample_result("nn", verdict)}));
  };
  EXPECT_EQ(status(Verdict::kSkipped), "Nothing was compared");
  EXPECT_EQ(status(Verdict::kError), "1 of 1 result could not be judged");
  EXPECT_EQ(status(Verdict::kPass), "No failure in 1 result");
  EXPECT_EQ(status(Verdict::kBaselineDrift), "1 of 1 result drifted");
  EXPECT_EQ(describe_status(sample_report()), "10 of 24 results failed, and 2 drifted");
}

TEST(Wording, ALongSettingShowsThePartThatChanged) {
  const std::string flags =
      "CC=gcc CFLAGS=-O2 -march=native -fno-math-errno -fno-trapping-math "
      "-funroll-loops -fno-omit-frame-pointer";
  const std::string path(300, 'p');
  const std::string cases[][3] = {
      {"gcc 11", "gcc 12", "gcc 11 -> gcc 12"},
      {flags + " -ffp-contract=off", flags + " -ffp-contract=fast", "… -ffp-contract=off -> fast"},
      {flags + " X='-g -m=off'", flags + " X='-g -m=fast'", "… -m=off -> fast …"},
      {flags + " -g", flags + " -flto -g", "… nothing -> -flto …"},
      {"A=1 " + flags + " B=1", "A=2 " + flags + " B=2", "A=1 … B=1 -> A=2 … B=2"},
      {flags + " -O1 -O3", flags + " -O3 -O1", "… -O1 -O3 -> -O3 -O1"},
      {flags + " a", flags + "\na", "only its blanks and line breaks"},
      {path + "1", path + "2", "…" + path.substr(0, 30) + "1 -> …" + path.substr(0, 30) + "2"},
  };
  for (const auto& [before, after, said] : cases)
    EXPECT_EQ(describe_before_and_after(before, after), said);
}

TEST(Wording, NamesOfAnyLengthStayApart) {
  const std::string half(1000, 'x');
  EXPECT_NE(display_name(half + "1" + half), display_name(half + "2" + half));
  EXPECT_LT(display_name(half + half).size(), 400);
}

TEST(Wording, ACommandIsWholeOrAComment) {
  const std::string command = "bash -c '" + std::string(5000, '\n') + "'";
  EXPECT_EQ(command_text(command), command);
  EXPECT_THAT(command_text(std::string(100'000, 'x')), ::testing::StartsWith("# 100 KB"));
}

TEST(Wording, ACommandToPasteNamesTheStateFolder) {
  Report report = report_with({sample_result("a b", Verdict::kPass)});
  report.invocation.state = "/my state";
  EXPECT_EQ(report_command(report, report.results[0]),
            "assay report r12 --only 'a b' --state '/my state'");
}

TEST(Wording, TheMeanSaysWhatItLeftOut) {
  EXPECT_EQ(describe_mean({0.49, 2}), "geometric mean 2.04x slower over 2");
  EXPECT_EQ(describe_mean({1.021, 8, {"a", "b"}}), "geometric mean 1.02x over 8; left out: a, b");
  EXPECT_EQ(describe_mean({std::nullopt, 0, {7, "a"}}),
            "nothing was timed; left out: a, a, a, a, a and 2 more");
}

}  // namespace
}  // namespace assay::testing
