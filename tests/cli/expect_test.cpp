#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using Expect = Results;

TEST_F(Expect, ASignalFromTheProgramOrAsTheShellReportsIt) {
  const std::string expect = "expect: {exit: SIGABRT}\n";
  rule(expect + "run: echo 1.5 > r; kill -ABRT $$\noutputs: [r]\n");
  EXPECT_EQ(each("verdict"), "no-baseline");
  rule(expect + "run: echo 1.5; bash -c 'kill -ABRT $$'; exit\n");
  EXPECT_EQ(each("verdict"), "no-baseline");
  rule(expect + "run: echo 1.5\n");
  EXPECT_EQ(each("reason"),
            "with ref, the program exited with status 0, where it must die of SIGABRT");
}

TEST_F(Expect, TheLastValueMustBeWithinItsBounds) {
  rule(kPrint +
       "expect: {values: [{match: 'r = ([\\d.]+)', below: 5, above: 0}]}\nnormalize: [{drop: r "
       "=}]\n");
  const std::pair<const char*, const char*> rows[] = {{"r = 9\nr = 1.0D-3,\n", "no-baseline"},
                                                      {"r = 1\nr = 9\n", "candidate-failed"},
                                                      {"r = 2.5e+08\n", "candidate-failed"},
                                                      {"r = 5\n", "candidate-failed"},
                                                      {"r = 1,9\n", "candidate-failed"},
                                                      {"r = 0\n", "candidate-failed"},
                                                      {"", "candidate-failed"}};
  for (const auto& [text, verdict] : rows) {
    prints("r = 1\n1.5\n", text + std::string("1.5\n"));
    EXPECT_EQ(each("verdict"), verdict) << text;
  }
}

TEST_F(Expect, AnOutputIsPassedThroughACommand) {
  rule("run: echo $SIDE 1.5 > r\noutputs: [{file: r, through: cut -c5-}]\n");
  EXPECT_EQ(each("verdict"), "no-baseline");
  rule("run: echo $SIDE 1.5\noutputs: [{file: stdout, through: grep ref}]\n");
  EXPECT_EQ(one()["failure"], nlohmann::json::parse(R"({"side": "candidate", "stage": "output"})"));
  rule(
      "run: echo $SIDE 1.5\noutputs: [{file: stdout, through: cut -c5-}]\nexpect: {forbid: new}\n");
  EXPECT_THAT(each("reason"), HasSubstr("forbidden"));
}

}  // namespace
}  // namespace assay::testing
