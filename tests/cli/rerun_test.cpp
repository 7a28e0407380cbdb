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

TEST_F(Rerun, OneProgramThatVariesIsUnstableOnWhicheverSideThatShows) {
  write(
      "program",
      "echo >> $ASSAY_VARIANT; [[ $ASSAY_VARIANT != ref && $(wc -l < $ASSAY_VARIANT) -le $1 ]] && "
      "echo 2.5 || echo 1.5\n");
  const std::tuple<const char*, int, const char*> rows[] = {
      {"{}", 1, "unstable"}, {"{}", 99, "mismatch"}, {"{env: {THREADS: 8}}", 1, "mismatch"}};
  for (const auto& [candidate, wrong_runs, verdict] : rows) {
    write("rules/suite.yaml",
          std::string("{reference: ref, candidates: [new], variants: {ref: {}, new: ") + candidate +
              "}}");
    write("new", "");
    rule("build: cp /bin/true .\nrun: cd $ASSAY_PROJECT; bash program " +
         std::to_string(wrong_runs));
    EXPECT_EQ(verdicts(), verdict) << candidate;
    EXPECT_EQ(verdicts("--rejudge"), verdict) << candidate;
  }
}

TEST_F(Rerun, ALaterModesOutputIsALeftoverToo) {
  rule(
      "modes:\n  a: {run: echo 1.5 > state, outputs: [state]}\n  b: {run: cat state; echo $SIDE}\n"
      "  c: {run: echo 9.5 > state, outputs: [state]}\n");
  EXPECT_EQ(verdicts(), "no-baseline mismatch no-baseline");
}

}  // namespace
}  // namespace assay::testing
