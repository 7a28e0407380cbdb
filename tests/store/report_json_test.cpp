#include "store/formats/report_json.h"

#include <gmock/gmock.h>

#include <cmath>

#include "store/formats/comparison_json.h"
#include "store/formats/history_json.h"
#include "support/sample_report.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

std::string refusal_of_report(const std::string& text) {
  try {
    parse_report(text, "r.json");
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

Json json_of_one_result() {
  Result result = sample_result("nn", Verdict::kMismatch);
  result.timing = sample_timing(1.5);
  Report report = report_with({result});
  report.shard = Shard{2, 3, "plan"};
  return to_json(report);
}

TEST(ReportJson, ReadsBackToTheSameText) {
  Report hostile = report_saying(kHostileText);
  hostile.run = "r1";
  hostile.rejudged = "r0";
  for (const Report& report : {sample_report(), hostile, report_with({})}) {
    const std::string text = json_text(to_json(report));
    EXPECT_EQ(json_text(to_json(parse_report(text, "r.json"))), text);
  }
}

TEST(ReportJson, KeepsWhatOnlyRenderersUse) {
  const Report written = sample_report();
  const Report read = parse_report(json_text(to_json(written)), "r.json");
  EXPECT_EQ(read.folders, written.folders);
  EXPECT_EQ(read.toolchains[2].env, written.toolchains[2].env);
  ASSERT_EQ(read.results.size(), written.results.size());
  const Result& unstable = read.results[0];
  ASSERT_TRUE(unstable.rerun);
  EXPECT_EQ(unstable.rerun->profile.worst, sample_difference().profile.worst);
  EXPECT_EQ(unstable.rerun->profile.decades, sample_difference().profile.decades);
  EXPECT_EQ(unstable.rerun->diff[1].marks, sample_difference().diff[1].marks);
  EXPECT_EQ(unstable.suggestion, written.results[0].suggestion);
  EXPECT_EQ(unstable.sides[1].command, written.results[0].sides[1].command);
  EXPECT_EQ(read.results[24].timing->kernels[0].candidate->local_bytes, 16);
}

TEST(ReportJson, AlwaysHasTheFieldsThatScriptsRead) {
  const Json json = to_json(report_with({sample_result("nn", Verdict::kPass)}));
  EXPECT_EQ(json["format"], 1);
  EXPECT_EQ(json["summary"], Json::parse(R"({"pass": 1})"));
  EXPECT_EQ(json["speedups"], Json::object());
  EXPECT_EQ(json["results"][0], Json::parse(R"({"benchmark": "nn", "mode": "default",
      "candidate": "clang", "verdict": "pass", "status": 0, "reason": "the outputs agree",
      "signature": null,
      "moved": null, "changed": [], "warnings": [], "current": null, "baseline": null,
      "timing": null, "candidate_baseline": null, "failure": null, "build": null,
      "seconds": 1.25})"));
  EXPECT_EQ(to_json(Comparison()), Json::parse(R"({"agree": true, "policy": "normalized",
      "difference": "none", "tokens": null, "differing": 0, "failing": 0, "max_abs": 0,
      "max_rel": 0, "first": null, "worst": null})"));
}

TEST(ReportJson, NamesWhatChangedAndWhatTheMeanLeftOut) {
  const Json json = to_json(sample_report());
  EXPECT_EQ(json["results"][8]["changed"], Json::array({"version", "source"}));
  EXPECT_EQ(json["speedups"]["fast-math"]["counted"], 3);
  EXPECT_EQ(json["speedups"]["fast-math"]["left_out"], 1);
  EXPECT_EQ(json["speedups"]["fast-math"]["left_out_names"], Json::array({"nn/bench"}));
}

TEST(ReportJson, GivesSecondsOnlyForAHeadlineInSeconds) {
  Report report = report_with({sample_result("nn", Verdict::kPass)});
  report.results[0].timing = sample_timing(2);
  Json timing = to_json(report)["results"][0]["timing"];
  EXPECT_EQ(timing["samples"], 7);
  EXPECT_EQ(timing["candidate_seconds"], 0.25);
  report.results[0].timing->metrics[0].estimate.quantity = Quantity::kRate;
  timing = to_json(report)["results"][0]["timing"];
  EXPECT_EQ(timing["speedup"], 2);
  EXPECT_TRUE(timing.at("reference_seconds").is_null());
  EXPECT_TRUE(timing.at("candidate_seconds").is_null());
}

TEST(ReportJson, KeepsAMetricThatThisReleaseDoesNotMeasure) {
  Report report = report_with({sample_result("nn", Verdict::kPass)});
  Timing& timing = report.results[0].timing.emplace(sample_timing(2));
  timing.metrics[0].metric = {"cache-misses"};
  timing.unmeasured = {{"energy"}};
  const Report read = parse_report(json_text(to_json(report)), "r.json");
  EXPECT_EQ(read.results[0].timing->headline().metric.name, "cache-misses");
  EXPECT_EQ(read.results[0].timing->unmeasured, timing.unmeasured);
  timing.metrics[0].metric = {"\x1b[2J"};
  EXPECT_THROW(parse_report(json_text(to_json(report)), "r.json"), Error);
}

TEST(ReportJson, KeepsMarksOnTheirTokensAfterStrayBytes) {
  Report report = report_with({sample_result("nn", Verdict::kMismatch)});
  report.results[0].current->diff = {{DiffSign::kAdded, 1, "caf\xe9 12", {{5, 7}}}};
  const Report read = parse_report(json_text(to_json(report)), "r.json");
  const DiffLine& line = read.results[0].current->diff[0];
  EXPECT_EQ(line.marks.at(0).of(line.text), "12");
}

TEST(ReportJson, WritesAnOverflowedFigureAsANumber) {
  Report report = report_with({sample_result("nn", Verdict::kMismatch)});
  report.results[0].current->numbers.max_abs = HUGE_VAL;
  const Report read = parse_report(json_text(to_json(report)), "r.json");
  EXPECT_GT(read.results[0].current->numbers.max_abs, 1e308);
}

TEST(ReportJson, RefusesWhatWouldBreakAnInvariant) {
  const struct {
    const char* path;
    const char* value;
    const char* cause;
  } cases[] = {
      {"/format", "2", "r.json: format 2 is newer"},
      {"/format", "\"1\"", "'format' must be a whole number"},
      {"/run", "\"/etc\"", "'run' must be a relative path"},
      {"/run", "\"\"", "'run' must be a relative path"},
      {"/rejudged", "\"..\"", "'rejudged' must be a relative path"},
      {"/folders/0", "\"a/../../b\"", "'folders[0]' must be a relative path"},
      {"/shard/index", "4", "'shard.index' must be from 1"},
      {"/results", "{}", "'results' must be a list"},
      {"/results/0", "7", "'results[0]' must be an object"},
      {"/results/0/status", "4", "'results[0].status' must be at most 3"},
      {"/results/0/status", "-1", "'results[0].status' must be a whole number"},
      {"/results/0/status", "null", "'results[0]' has no 'status'"},
      {"/results/0/verdict", "\"fine\"", "must be one of 'skipped'"},
      {"/results/0/current/diff/1/marks/0", "[2, 10]", "lies outside its text"},
      {"/results/0/current/diff/1/marks", "[[2, 5], [4, 6]]", "must come after"},
      {"/results/0/current/profile/bucket_width", "3", "must be a power of two"},
      {"/results/0/current/profile/bucket_width", "0", "must be a power of two"},
      {"/results/0/timing/metrics", "[]", "at least one entry"},
      {"/results/0/timing/metrics/0/speedup", "0", "must be more than 0"},
      {"/results/0/timing/metrics/0/low", "9", "must not be above"},
      {"/results/0/timing/metrics/0/candidate_samples", "[1]", "as many samples"},
  };
  for (const auto& [path, value, cause] : cases) {
    Json json = json_of_one_result();
    json[Json::json_pointer(path)] = Json::parse(value);
    EXPECT_THAT(refusal_of_report(json.dump()), HasSubstr(cause)) << path;
  }
}

TEST(ReportJson, RefusesOtherFilesByName) {
  for (const char* text : {"", "[1]", "null", "{\"history\": []}", "{\"format\": 1"}) {
    EXPECT_THAT(refusal_of_report(text), ::testing::StartsWith("r.json:")) << text;
  }
}

TEST(ReportJson, AnyValueOfAnotherTypeIsRefusedOrHarmless) {
  const Json whole = json_of_one_result(), leaves = whole.flatten();
  for (const auto& leaf : leaves.items()) {
    if (contains(leaf.key(), "/worst/")) continue;
    for (const Json& value : {Json(), Json(-1.5), Json("x"), Json::array()}) {
      Json json = whole;
      json[Json::json_pointer(leaf.key())] = value;
      EXPECT_THAT(refusal_of_report(json.dump()),
                  ::testing::AnyOf("accepted", ::testing::StartsWith("r.json: ")));
    }
  }
}

TEST(HistoryJson, NamesTheRunThatBeganTheVerdictAndCountsFlips) {
  Timeline timeline = {"nn", "default", "gcc", std::nullopt};
  for (const Verdict verdict : {Verdict::kMismatch, Verdict::kPass, Verdict::kSkipped,
                                Verdict::kPass, Verdict::kMismatch, Verdict::kMismatch}) {
    timeline.runs.push_back({.run = std::to_string(timeline.runs.size()),
                             .verdict = verdict,
                             .status = sample_result("", verdict).status});
  }
  HistoryJson json;
  EXPECT_EQ(json.finish(), json_text({{"history", Json::array()}}));
  std::string text = json.add(timeline);
  text += json.add(timeline);
  text += json.finish();
  EXPECT_EQ(json_text(Json::parse(text)), text);
  const Json entry = Json::parse(text).at("history").at(1);
  EXPECT_EQ(entry["verdict"], "mismatch");
  EXPECT_EQ(entry["since"], "4");
  EXPECT_EQ(entry["flips"], 2);
  EXPECT_EQ(entry["runs"].size(), 6);
  EXPECT_TRUE(entry["candidate"].is_null());
}

}  // namespace
}  // namespace assay::testing
