#include "report/build_text.h"

#include <gmock/gmock.h>

#include "report/html/html.h"
#include "report/markdown/markdown.h"
#include "report/terminal/terminal.h"
#include "support/sample_report.h"

namespace assay::testing {
namespace {

Result built(const std::string& id, double seconds, uint64_t code_bytes) {
  Result result = sample_result(id, Verdict::kPass);
  result.reference_build = {1, 1000, "", "reference " + id};
  result.candidate_build = {seconds, code_bytes, "", "candidate " + id};
  return result;
}

TEST(Builds, ASharedBuildCountsOnce) {
  const Report report = report_with({built("a", 4, 500), built("a", 4, 500), built("b", 1, 2000)});
  const BuildSummary summary = build_summaries_of(report).at("clang");
  EXPECT_DOUBLE_EQ(summary.compile_time.geomean.value(), 2);
  EXPECT_NEAR(summary.code_size.geomean.value(), 1, 1e-12);
  EXPECT_EQ(summary.results, (std::vector<size_t>{0, 2}));
}

TEST(Builds, OneWithoutCodeCountsOnlyForTime) {
  const Report report = report_with({built("a", 2, 900), built("script", 2, 0)});
  EXPECT_EQ(describe_builds(build_summaries_of(report).at("clang")),
            "compile time +100.0%, code size -10.0% (geometric means over 2 and 1 builds)");
  EXPECT_EQ(describe_build(report.results[0]),
            "compile time 1 s -> 2 s, code size 1 KB -> 900 B (-10.0%)");
}

TEST(Builds, ThereIsNoMeanWhereASideDidNotBuild) {
  Result result = built("a", 2, 900);
  result.candidate_build.reset();
  EXPECT_TRUE(build_summaries_of(report_with({result})).empty());
}

TEST(Builds, WhatOneBuildCannotTellIsNoChange) {
  EXPECT_EQ(
      describe_builds(build_summaries_of(report_with({built("a", 1.6, 900)})).begin()->second),
      "code size -10.0% (geometric mean over 1 build)");
}

TEST(Builds, TheMeansAreInEveryFormatForPeople) {
  const Report report = report_with({built("a", 3, 900)});
  for (const std::string& text :
       {render_terminal(report, Palette()), render_markdown(report, {}), render_html(report, {})}) {
    EXPECT_TRUE(contains(text, "compile time +200.0%, code size -10.0%"));
  }
}

}  // namespace
}  // namespace assay::testing
