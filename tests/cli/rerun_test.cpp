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

TEST_F(Rerun, ABuildThatIsNotRepeatableIsUnstable) {
  rule("build: date +%N > input; echo $SIDE >> $ASSAY_PROJECT/builds\nrun: cat input\n");
  EXPECT_EQ(verdicts("-j 1"), "unstable");
  EXPECT_EQ(read("builds"), "ref\nnew\nref\n");
}

TEST_F(Rerun, AReferenceThatDiffersOnceIsUnstableWhateverItLeftBehind) {
  rule(
      "run: touch log; echo >> $ASSAY_PROJECT/$SIDE; test $(wc -l < $ASSAY_PROJECT/$SIDE) = 2 && "
      "echo 2.5 || echo 1.5 $SIDE\n",
      "flaky");
  rule("run: test -e data || date +%N > data; cat data\n", "random");
  EXPECT_EQ(verdicts(), "unstable unstable");
}

TEST_F(Rerun, ALaterModesOutputIsALeftoverToo) {
  rule(
      "modes:\n  a: {run: echo 1.5 > state, outputs: [state]}\n  b: {run: cat state; echo $SIDE}\n"
      "  c: {run: echo 9.5 > state, outputs: [state]}\n");
  EXPECT_EQ(verdicts(), "no-baseline mismatch no-baseline");
}

}  // namespace
}  // namespace assay::testing
