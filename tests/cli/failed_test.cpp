#include "cli/results.h"

namespace assay::testing {
namespace {

using Failed = Results;

TEST_F(Failed, AFailureOutlivesTheHistory) {
  suite("keep_history: 1\nkeep_runs: 1\n");
  rule("run: echo $SIDE 1.5\n", "bad");
  rule("run: echo 1.5\n", "good");
  shell("assay run; assay run good; assay run good");
  EXPECT_EQ(each("benchmark", "--failed"), "bad");
}

TEST_F(Failed, AModeThatIsSplitStaysFailedUntilItsBenchmarkHasRun) {
  rule("run: echo $SIDE 1.5\n");
  assay("run");
  rule("modes: {one: {run: echo 1.5}, two: {run: echo 2.5}}\n");
  EXPECT_EQ(each("mode", "--failed"), "one two");
  EXPECT_THAT(shell("assay run --failed 2>&1").out, ::testing::HasSubstr("nothing failed"));
}

TEST_F(Failed, ARunWithoutTimingClearsNoSlowdown) {
  rule(
      "purpose: both\nnormalize: [{drop: ^t}]\ntimer: {match: '^t (.*)', unit: s}\nrun: echo 1.5; "
      "cat "
      "$ASSAY_PROJECT/$SIDE\n");
  prints("t 1.0\n", "t 2.0\n");
  ASSERT_EQ(assay("run --max-slowdown 5").status, 1);
  ASSERT_EQ(assay("run --failed --no-timing").status, 0);
  EXPECT_EQ(assay("run --failed --max-slowdown 5").status, 1);
}

TEST_F(Failed, NorAResultThatCouldNotBeTimed) {
  rule("purpose: both\ntimer: {match: '^t (.*)', unit: s}\nrun: echo 1.5; echo t 0.0\n");
  ASSERT_EQ(assay("run --max-slowdown 5").status, 2);
  ASSERT_EQ(assay("run --failed --no-timing").status, 0);
  EXPECT_EQ(assay("run --failed --max-slowdown 5").status, 2);
}

TEST_F(Failed, ASkipClearsNoFailure) {
  rule("expect: {skip: 77}\nrun: cd $ASSAY_PROJECT; [ ! -e absent ] || exit 77; cat $SIDE\n");
  prints("1.5\n", "2.5\n");
  ASSERT_EQ(each("verdict"), "mismatch");
  write("absent", "");
  ASSERT_EQ(each("verdict"), "skipped");
  EXPECT_EQ(shell("rm absent; assay run --failed").status, 1);
  prints("1.5\n", "1.5\n");
  ASSERT_EQ(assay("run --failed").status, 0);
  write("absent", "");
  ASSERT_EQ(each("verdict"), "skipped");
  EXPECT_TRUE(all("--failed").empty());
}

TEST_F(Failed, ARejudgeIsNoRealResult) {
  rule("run: echo $SIDE 1.5\n");
  assay("run");
  rule("run: echo $SIDE 1.5\nnormalize: [{mask: ref|new}]\n");
  ASSERT_EQ(assay("run --rejudge").status, 0);
  EXPECT_EQ(each("benchmark", "--failed"), "b");
}

TEST_F(Failed, WhatAKilledRunLeftUnfinishedCounts) {
  rule("run: echo 1.5\n", "a");
  rule(
      "run: echo 1.5; test ! -e $ASSAY_PROJECT/hang || { touch $ASSAY_PROJECT/hangs; sleep 60; "
      "}\n");
  shell(
      "assay run; touch hang; assay run b & until test -e hangs; do sleep 0.05; done\n"
      "kill -9 $!; wait; rm hang");
  EXPECT_EQ(each("benchmark", "--failed"), "b");
}

TEST_F(Failed, ARejudgeKeepsACrashThatItCannotJudgeAgain) {
  rule(
      "modes:\n  check: {run: echo 1.5}\n  bench: {purpose: performance, run: test $SIDE = ref}\n");
  ASSERT_EQ(assay("run").status, 1);
  EXPECT_EQ(assay("run --rejudge").status, 1);
}

}  // namespace
}  // namespace assay::testing
