#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using Rerun = TwoSides;

TEST_F(Rerun, WhatTheFirstRunLeftBehindIsNotHeldAgainstTheReference) {
  rule("run: mkdir out; cat $ASSAY_PROJECT/$SIDE > out/x\noutputs: [out/x]\n", "folder");
  rule("run: cat $ASSAY_PROJECT/$SIDE >> log; cat log\n", "log");
  write("ref", "1.5\n");
  write("new", "1.5\n");
  save_baselines();
  write("new", "9.5\n");
  EXPECT_EQ(verdicts(), "mismatch mismatch");
  EXPECT_EQ(results()[0]["moved"], "candidate");
  write("ref", "9.5\n");
  EXPECT_EQ(verdicts(), "baseline-drift baseline-drift");
}

TEST_F(Rerun, InAFreshCopyTheEarlierModesRunFirst) {
  rule("modes:\n  a: {run: echo 1.5 > data; cat data}\n  b: {run: echo $SIDE >> data; cat data}\n");
  EXPECT_EQ(verdicts(), "no-baseline mismatch");
}

TEST_F(Rerun, OnlyACopyThatRunsHaveChangedIsBuiltAgain) {
  const std::string build = "build: echo $SIDE >> $ASSAY_PROJECT/builds\noutputs: [x]\n";
  rule(build + "run: date +%N > x\n");
  EXPECT_EQ(verdicts("-j 1"), "unstable");
  EXPECT_EQ(read("builds"), "ref\nnew\n");
  rule(build + "run: date +%N > x; touch scratch\n");
  EXPECT_EQ(verdicts("-j 1"), "unstable");
  EXPECT_EQ(read("builds"), "ref\nnew\nref\nnew\nref\n");
}

}  // namespace
}  // namespace assay::testing
