#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using TimedRun = TwoSides;

TEST_F(TimedRun, AWrongAnswerInOneModesTimedRunsVoidsEveryTime) {
  rule(
      "purpose: both\ntiming: {max_runs: 3}\nmodes:\n  steady: {run: echo 1}\n"
      "  tiring: {run: 'cd $TMPDIR; echo . >> calls; [ $SIDE = new ] && [ $(wc -l < calls) -gt 2 ] "
      "&& echo 2 "
      "|| echo 1'}\n"
      "  fast: {purpose: performance, run: echo 1}\n");
  const auto all = results();
  EXPECT_EQ(all[1]["verdict"], "mismatch");
  EXPECT_EQ(all[2]["verdict"], "skipped");
  for (const auto& result : all) EXPECT_TRUE(result["timing"].is_null());
}

TEST_F(TimedRun, AScopeThatRunsAwayOnlyInATimedRunHidesTheOutput) {
  for (const std::string side : {"ref", "new"}) {
    rule(
        "purpose: both\nnormalize: [{drop: ., from: ^begin, until: ^end}]\n"
        "run: cd $TMPDIR; echo 1.5; echo begin; test -e ran." +
        side + " || echo end; touch ran.$SIDE\n");
    const auto result = results()[0];
    EXPECT_EQ(result["verdict"], "hidden-output") << side;
    EXPECT_TRUE(result["timing"].is_null());
  }
}

TEST_F(TimedRun, AReferenceThatFailsLaterVoidsTheTimesOfEveryCandidate) {
  suite("  last: {env: {SIDE: last}}\n");
  rule(
      "timing: {max_runs: 2}\nmodes:\n  check: {run: echo 1.5}\n"
      "  bench: {purpose: performance, run: cd $TMPDIR; echo >> n; test $SIDE != ref -o $(wc -l < "
      "n) -lt 5}\n");
  const auto all = results("--candidate new --candidate last");
  EXPECT_EQ(all[2]["verdict"], "reference-failed");
  EXPECT_TRUE(all[2]["timing"].is_null());
}

TEST_F(TimedRun, TheSummarySaysThatASlowResultFailsTheRun) {
  rule(
      "purpose: both\nrun: echo 1.5; echo t 1.000 >&2; test $SIDE = ref || echo t 1.000 >&2\n"
      "timer: {match: '^t (.*)', unit: s}\n");
  save_baselines();
  const Outcome outcome = assay("run --max-slowdown 5");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("1 too-slow"));
  EXPECT_THAT(outcome.out, HasSubstr("uneven-timer"));
}

TEST_F(TimedRun, AMetricThatCannotBeMeasuredNeverPassesTheGate) {
  for (const char* keys :
       {"timing: {metric: kernels, max_runs: 2}", "timing: {metric: reported, max_runs: 2}",
        "timing: {max_runs: 2}\ntimer: {match: '^t (.*)', unit: s}"}) {
    rule(std::string("purpose: both\nrun: echo 1.5; echo t 0 >&2\n") + keys + "\n");
    EXPECT_EQ(results()[0]["timing"]["unmeasured"].size(), 1) << keys;
    const Outcome gated = assay("run --max-slowdown 1000");
    EXPECT_EQ(gated.status, 2) << keys;
    EXPECT_THAT(gated.out, HasSubstr("could not be measured"));
  }
}

TEST_F(TimedRun, TheGateAppliesToTheTimerUnderAnotherHeadline) {
  rule(
      "purpose: both\nrun: echo 1.5; test $SIDE = ref && echo t 5.000 ms >&2 || echo t 1.000 s "
      ">&2\n"
      "timer: {match: '^t (\\S+) (\\S+)'}\ntiming: {metric: wall, max_runs: 3}\n");
  EXPECT_EQ(results()[0]["timing"]["metric"], "wall");
  const Outcome gated = assay("run --max-slowdown 5000");
  EXPECT_EQ(gated.status, 1);
  EXPECT_THAT(gated.out, HasSubstr("slower by its timer"));
  EXPECT_THAT(gated.out, HasSubstr("reported 5 ms -> 1 s"));
  EXPECT_THAT(gated.out, HasSubstr("reproduce new: assay reproduce b --variant new"));
  EXPECT_THAT(gated.out, HasSubstr("next: assay bisect b --slowdown"));
}

TEST_F(TimedRun, NoRunFindsTheFilesOfTheOneBefore) {
  rule("purpose: both\ntiming: {max_runs: 5}\nrun: echo 1.5 >> log; cat log\n");
  const auto result = results()[0];
  EXPECT_EQ(result["verdict"], "no-baseline");
  EXPECT_FALSE(result["timing"].is_null());
}

TEST_F(TimedRun, WhatIsTooSlowWithoutABaselineIsSoInTheHistoryToo) {
  rule(
      "purpose: both\ntimer: {match: 'time (.*)', unit: ms}\n"
      "run: echo 1.5; echo time $([ $SIDE = ref ] && echo 5 || echo 50) >&2\n");
  EXPECT_EQ(assay("run --max-slowdown 5").status, 1);
  EXPECT_THAT(assay("history").out, HasSubstr("too-slow"));
  EXPECT_THAT(assay("report").out, HasSubstr("too-slow"));
  EXPECT_EQ(assay("run --require-baseline").status, 1);
  EXPECT_THAT(assay("report").out, ::testing::Not(HasSubstr("too-slow")));
}

TEST_F(TimedRun, AProgramThatTripsOverItsTemporaryFilesIsUnstableWhicheverSideGoesFirst) {
  for (const std::string name : {"a", "b", "c", "d"}) {
    rule("purpose: both\nrun: cd $TMPDIR; echo >> log; echo 1.5 $(($(wc -l < log) > 3))\n", name);
  }
  EXPECT_EQ(verdicts(), "unstable unstable unstable unstable");
}

TEST_F(TimedRun, RoundingThatShowsOnlyInATimedRunDoesNotEndTheTiming) {
  write("benchmarks/b/sum.c",
        "#include <stdio.h>\nint main(int count, char** words) {\n  double sum = 0;\n"
        "  for (int i = 1; i < 1000; ++i) sum += 1.0 / (count > 1 ? 1000 - i : i);\n"
        "  printf(\"%.17g\\n\", sum);\n}\n");
  rule(
      "build: cc sum.c -o sum\npurpose: both\ntiming: {max_runs: 2}\n"
      "current: {policy: rounding, why: threads reorder the sum}\n"
      "run: ./sum $(test -e $ASSAY_PROJECT/ran.new -a $SIDE = new && echo backwards); "
      "touch $ASSAY_PROJECT/ran.$SIDE\n");
  const auto result = results()[0];
  EXPECT_EQ(result["verdict"], "no-baseline");
  EXPECT_FALSE(result["timing"].is_null());
}

TEST_F(TimedRun, AFilterOnAStreamHidesNeitherTheTimerNorASanitizer) {
  rule(
      "purpose: both\ntimer: {match: '^t (.*)', unit: s}\nmerge_stderr: true\n"
      "outputs: [{file: stdout, through: head -1}]\nallow: {sanitizer: it is known}\n"
      "run: |\n  echo 1.5; echo t 1.000; echo 'a.c:1: runtime error: overflow'\n");
  const auto result = results()[0];
  EXPECT_EQ(result["verdict"], "no-baseline");
  EXPECT_EQ(result["timing"]["metric"], "reported");
  EXPECT_EQ(result["warnings"].at(0)["kind"], "sanitizer");
}

}  // namespace
}  // namespace assay::testing
