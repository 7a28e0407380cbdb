#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

using ReportView = TwoSides;

TEST_F(ReportView, ALargeRunNamesTheCommandThatShowsEveryResult) {
  rule("each: {N: 100..139}\nrun: echo $N.5; if [ $N = 120 ]; then echo $SIDE; fi\n");
  const std::string log = assay("run --state kept").out;
  EXPECT_THAT(log, HasSubstr("b/120"));
  EXPECT_THAT(log, Not(HasSubstr("b/121")));
  const std::string lead = "every result: ";
  ASSERT_THAT(log, HasSubstr(lead));
  EXPECT_THAT(shell("cd /; " + log.substr(log.find(lead) + lead.size())).out, HasSubstr("b/121"));
  const std::string one = assay("report --state kept --only b/121").out;
  EXPECT_THAT(one, HasSubstr("b/121"));
  EXPECT_THAT(one, Not(HasSubstr("b/120")));
}

TEST_F(ReportView, ASideThatDidNotBuildHasLogsAndNoOutputs) {
  rule("build: test $SIDE = ref\nrun: echo 1.5\n");
  const std::string log = assay("run").out;
  EXPECT_THAT(log, HasSubstr("outputs of ref: "));
  EXPECT_THAT(log, HasSubstr("logs of new: "));
  EXPECT_THAT(log, Not(HasSubstr("outputs of new")));
  rule("build: test $SIDE = new\nrun: echo 1.5\n");
  EXPECT_THAT(assay("run").out, HasSubstr("logs of ref: "));
}

TEST_F(ReportView, BuildFiguresReachTheJsonAndALitFileForEachVariant) {
  rule("each: {N: [1, 2]}\nbuild: cp /bin/true prog\nrun: echo $N.5\n");
  const nlohmann::json builds = assay("run --lit out/lit/ --json -").json()["builds"]["new"];
  EXPECT_EQ(builds["code_size"], (nlohmann::json{{"geomean", 1}, {"counted", 1}}));
  for (const char* file : {"out/lit/ref.json", "out/lit/new.json"})
    EXPECT_GT(nlohmann::json::parse(read(file))["tests"][1]["metrics"]["size..text"], 0);
}

}  // namespace
}  // namespace assay::testing
