#include "report/ci/lit.h"

#include <gmock/gmock.h>

#include "base/json.h"
#include "support/sample_report.h"

namespace assay::testing {
namespace {

Json lit_test_of(const Result& result) {
  return Json::parse(render_lit(report_with({result}))).at("tests").at(0);
}

TEST(Lit, UsesLitsCodes) {
  const std::pair<Verdict, const char*> cases[] = {
      {Verdict::kPass, "PASS"},           {Verdict::kNoBaseline, "PASS"},
      {Verdict::kMismatch, "FAIL"},       {Verdict::kBaselineDrift, "FAIL"},
      {Verdict::kSkipped, "UNSUPPORTED"}, {Verdict::kKnownFailure, "XFAIL"},
      {Verdict::kUnexpectedPass, "XPASS"}};
  for (const auto& [verdict, code] : cases)
    EXPECT_EQ(lit_test_of(sample_result("nn", verdict))["code"], code);
  Result lost = sample_result("nn", Verdict::kReferenceFailed);
  lost.status = kStatusTrouble;
  EXPECT_EQ(lit_test_of(lost)["code"], "UNRESOLVED");
}

TEST(Lit, ExecTimeIsTheCandidatesFirstMetricInSeconds) {
  Result result = sample_result("nn", Verdict::kPass);
  EXPECT_FALSE(lit_test_of(result).contains("metrics"));
  result.timing = sample_timing(4);
  result.timing->metrics[0].quantity = Quantity::kTicks;
  result.timing->metrics.push_back(sample_timing(2).headline());
  EXPECT_EQ(lit_test_of(result)["metrics"]["exec_time"], 0.25);
}

TEST(Lit, NamesHoldTheCandidateOnlyWhenThereAreSeveral) {
  EXPECT_EQ(lit_test_of(sample_result("nn", Verdict::kPass))["name"], "assay :: nn");
  EXPECT_EQ(Json::parse(render_lit(sample_report()))["tests"][1]["name"],
            "assay :: b+tree [fast-math]");
}

}  // namespace
}  // namespace assay::testing
