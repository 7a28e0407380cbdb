// What all the formats promise alike.
#include <gmock/gmock.h>

#include "report/ci/junit.h"
#include "report/ci/lit.h"
#include "report/html/html.h"
#include "report/markdown/markdown.h"
#include "report/terminal/terminal.h"
#include "support/sample_report.h"

namespace assay::testing {
namespace {

struct ReportFormat {
  const char* name;
  std::string (*render)(const Report&);
};

class EveryFormat : public ::testing::TestWithParam<ReportFormat> {};

TEST_P(EveryFormat, ShowsSkipsPinsTolerancesAndWarnings) {
  const std::string text = GetParam().render(sample_report());
  for (const char* part : {"no data yet", "reassociation changes the pivot order",
                           "rel 0.1 (fused multiply-add)", "baseline tolerance", "dead-step"}) {
    EXPECT_TRUE(contains(text, part)) << part;
  }
}

TEST_P(EveryFormat, ShowsEveryVerdictAndTheEvidence) {
  const std::string text = GetParam().render(sample_report());
  for (const std::string& verdict : all_names<Verdict>())
    EXPECT_TRUE(contains(text, verdict)) << verdict;
  for (const char* part : {"323.829", "4090 numbers differ", "unknown type name", "gcc 11.4.0",
                           "the reference still agrees", "assay baseline review hotspot"}) {
    EXPECT_TRUE(contains(text, part)) << part;
  }
}

TEST_P(EveryFormat, ShowsARoundingPolicyAsATolerance) {
  Result result = sample_result("nn", Verdict::kPass);
  result.current = Comparison{.policy = PolicyKind::kRounding, .why = "sums are reordered"};
  EXPECT_TRUE(contains(GetParam().render(report_with({result})), "sums are reordered"));
}

TEST_P(EveryFormat, SaysWhichSideFailedAndWhere) {
  const std::string text = GetParam().render(sample_report());
  EXPECT_TRUE(contains(text, "the reference, at the stage 'build'"));
  EXPECT_TRUE(contains(text, "the candidate, at the stage 'build'"));
}

TEST_P(EveryFormat, ShowsHowTheCandidateDiffersFromTheBaseline) {
  for (const Verdict verdict : {Verdict::kReferenceFailed, Verdict::kBaselineDrift}) {
    Result result = sample_result("nn", verdict);
    if (result.baseline) result.baseline = Comparison();
    result.candidate_baseline = sample_difference();
    const std::string text = GetParam().render(report_with({result}));
    EXPECT_TRUE(contains(text, "- baseline, + candidate")) << text;
    EXPECT_TRUE(contains(text, "323.829"));
  }
}

TEST_P(EveryFormat, CallsAResultThatBrokeTheSlowdownLimitTooSlow) {
  Result result = sample_result("nn", Verdict::kPass);
  result.timing = sample_timing(0.5);
  result.status = kStatusFailed;
  result.is_too_slow = true;
  const std::string text = GetParam().render(report_with({result}));
  EXPECT_TRUE(contains(text, "too-slow"));
  for (const char* part : {"1 pass", "pass:", ">pass<", "*pass*", "  pass  "})
    EXPECT_FALSE(contains(text, part)) << part;
}

TEST_P(EveryFormat, LetsNoControlCharacterOrStrayByteThrough) {
  const std::string text = GetParam().render(report_saying(kHostileText));
  EXPECT_TRUE(text == printable(text));
  EXPECT_TRUE(contains(text, "x1b"));
}

TEST_P(EveryFormat, StaysSmallHoweverLongTheStringsAre) {
  EXPECT_LT(GetParam().render(report_saying(std::string(200'000, 'x'))).size(), 80'000);
}

TEST_P(EveryFormat, RendersARunWithNoResultOrNoCandidate) {
  Report report = report_with({});
  report.candidates.clear();
  EXPECT_FALSE(GetParam().render(report).empty());
  report.results = {sample_result("alone", Verdict::kBaselineDrift)};
  report.results[0].candidate.reset();
  EXPECT_TRUE(contains(GetParam().render(report), "alone"));
}

INSTANTIATE_TEST_SUITE_P(
    , EveryFormat,
    ::testing::Values(ReportFormat{"terminal",
                                   [](const Report& report) {
                                     return render_terminal(report, Palette());
                                   }},
                      ReportFormat{"junit", render_junit}, ReportFormat{"lit", render_lit},
                      ReportFormat{"markdown",
                                   [](const Report& report) {
                                     return render_markdown(report, sample_history(report));
                                   }},
                      ReportFormat{"html",
                                   [](const Report& report) {
                                     return render_html(report, sample_history(report));
                                   }}),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace assay::testing
