#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using EditLoop = Results;

TEST_F(EditLoop, OnlyWhatFailedWhenItLastRan) {
  rule("run: echo 1.5\n", "right");
  rule("run: test $SIDE = ref; echo 1.5\n", "wrong");
  EXPECT_EQ(assay("run --failed").status, 2);
  assay("run");
  assay("run right");
  EXPECT_EQ(each("benchmark", "--failed"), "wrong");
  rule("run: echo 1.5\n", "wrong");
  EXPECT_EQ(each("verdict", "--failed"), "no-baseline");
  const Outcome none = assay("run --failed");
  EXPECT_EQ(none.status, 0);
  EXPECT_THAT(none.err, HasSubstr("nothing to run"));
}

TEST_F(EditLoop, WithNothingToRunAgainEveryReportIsStillWritten) {
  rule("run: echo 1.5\n");
  assay("run --lit lit/");
  EXPECT_EQ(assay("run --failed --json r.json --junit r.xml --html r.html --lit lit/").status, 0);
  const auto json = nlohmann::json::parse(read("r.json"));
  EXPECT_EQ(json["status"], 0);
  EXPECT_EQ(json["results"], nlohmann::json::array());
  EXPECT_THAT(read("r.xml"), HasSubstr("tests=\"0\""));
  EXPECT_THAT(read("r.html"), HasSubstr("</html>"));
  EXPECT_EQ(nlohmann::json::parse(read("lit/new.json"))["tests"], nlohmann::json::array());
  EXPECT_EQ(assay("report --json -").json()["results"].size(), 1);
}

TEST_F(EditLoop, APrintedNameCanBeTypedBack) {
  rule("run: echo 1.5\nmodes: {small: {}, large: {}, bench: {purpose: performance}}\n");
  EXPECT_EQ(each("mode", "b/large"), "large");
  EXPECT_EQ(each("mode", "b/small"), "small");
  EXPECT_EQ(each("mode", "b/bench --no-timing"), "small large bench");
  for (const char* command :
       {"list", "explain", "history", "baseline review", "baseline accept --why x", "baseline log"})
    EXPECT_EQ(assay(std::string(command) + " b/small").status, 0) << command;
  EXPECT_EQ(each("verdict", "--no-timing"), "pass no-baseline skipped");
}

TEST_F(EditLoop, AnInterruptedRunKeepsWhatFinished) {
  rule("run: echo 1.5\n", "a");
  rule("run: kill -TERM $PPID; sleep 60\n");
  EXPECT_EQ(shell("assay run -j 1 --json out.json; exit").status, 143);
  const auto summary = nlohmann::json::parse(R"({"error": 1, "no-baseline": 1})");
  EXPECT_EQ(nlohmann::json::parse(read("out.json"))["summary"], summary);
  EXPECT_EQ(assay("report --json -").json()["summary"], summary);
  rule("run: echo 1.5\n");
  EXPECT_EQ(each("benchmark", "--failed"), "b");
}

TEST_F(EditLoop, ForGitBisectTroubleIsASkip) {
  rule("run: echo 1.5 $SIDE\n");
  EXPECT_EQ(assay("run --git-bisect b").status, 1);
  EXPECT_EQ(assay("run --git-bisect --misspelt").status, 125);
  rule("run: [\n");
  EXPECT_EQ(assay("run --git-bisect").status, 125);
}

}  // namespace
}  // namespace assay::testing
