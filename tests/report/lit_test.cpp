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
  result.timing->metrics[0].estimate.quantity = Quantity::kTicks;
  result.timing->metrics.push_back(sample_timing(2).headline());
  EXPECT_EQ(lit_test_of(result)["metrics"]["exec_time"], 0.25);
}

TEST(Lit, NamesHoldTheCandidateOnlyWhenThereAreSeveral) {
  EXPECT_EQ(lit_test_of(sample_result("nn", Verdict::kPass))["name"], "assay :: nn");
  EXPECT_EQ(Json::parse(render_lit(sample_report()))["tests"][1]["name"],
            "assay :: b+tree [fast-math]");
}

std::map<std::string, Json> lit_files_of(const Report& report) {
  std::map<std::string, Json> files;
  for (const auto& [path, text] : render_lit_files(report))
    files[path] = Json::parse(text)["tests"];
  return files;
}

TEST(LitFolder, EachVariantHasItsOwnFiguresUnderTheSameName) {
  Result result = sample_result("nn", Verdict::kPass);
  result.timing = sample_timing(2);
  result.reference_build = {1.5, 1000, "aa", "1"};
  result.candidate_build = {3, 0, "", "2"};
  auto files = lit_files_of(report_with({result}));
  ASSERT_EQ(files.size(), 2);
  const Json reference = files["gcc.json"][0], candidate = files["clang.json"][0];
  EXPECT_EQ(reference["name"], candidate["name"]);
  EXPECT_EQ(
      reference["metrics"],
      Json::parse(R"({"compile_time":1.5, "size..text":1000, "hash":"aa", "exec_time":0.5})"));
  EXPECT_EQ(candidate["metrics"],
            Json::parse(R"({"exec_time":0.25, "speedup":2, "compile_time":3})"));
}

TEST(LitFolder, TheReferenceFailsOnlyForItsOwnFaults) {
  auto files = lit_files_of(sample_report());
  std::map<std::string, std::string> codes;
  for (const Json& test : files["gcc.json"]) codes[test["name"]] = test["code"];
  EXPECT_EQ(codes.size(), files["fast-math.json"].size());
  EXPECT_EQ(codes["assay :: nn"], "PASS");
  EXPECT_EQ(codes["assay :: heartwall"], "PASS");
  EXPECT_EQ(codes["assay :: kmeans"], "FAIL");
  EXPECT_EQ(codes["assay :: hotspot/check"], "FAIL");
}

TEST(LitFolder, NoVariantsNameLeadsOutOfTheFolder) {
  Report report = report_with({});
  report.candidates = {"opt/O2", "gcc@HEAD", "cc/../../x", "/abs"};
  EXPECT_THAT(
      lit_files_of(report),
      ::testing::ElementsAre(::testing::Key("%/abs.json"), ::testing::Key("cc/%../%../x.json"),
                             ::testing::Key("gcc.json"), ::testing::Key("gcc@HEAD.json"),
                             ::testing::Key("opt/O2.json")));
}

}  // namespace
}  // namespace assay::testing
