#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using TestShapes = Results;

TEST_F(TestShapes, ARowIsOneCaseAndItsNameIsNoVariable) {
  write("benchmarks/b/small", "1.5 * unset\n");
  rule(
      "each: [{name: small, N: 1, S: '*'}, {N: 2}]\nrun: echo \"$N.5 ${S-} "
      "${name-unset}\"\ngolden: $ASSAY_CASE\n");
  EXPECT_EQ(each("benchmark") + " " + each("verdict"), "b/2 b/small no-baseline pass");
}

TEST_F(TestShapes, ACompileOnlyTestPassesIfBothSidesBuild) {
  write("benchmarks/b/p.c", "int ref, other = SIDE;\n");
  rule("build: cc -DSIDE=1 -c p.c\n");
  EXPECT_EQ(each("verdict", "--require-baseline"), "pass");
  EXPECT_EQ(warnings(one()), "same-binary");
  rule("build: cc -DSIDE=\"sizeof $SIDE\" -c p.c\n");
  EXPECT_EQ(each("verdict"), "candidate-failed");
}

TEST_F(TestShapes, AForgottenRunIsNoPass) {
  for (const char* keys : {"outputs: [r]", "expect: {match: ok}", "current: exact",
                           "run:\noutputs: [r]", "modes: {a: {run: echo 1.5}, b: {timeout: 5}}"}) {
    rule(std::string("build: 'true'\n") + keys + "\n");
    EXPECT_THAT(assay("run").err, HasSubstr("no 'run' command")) << keys;
  }
  rule("build: 'true'\nrun: echo 1.5\n");
  save_baselines();
  rule("build: 'true'\n");
  EXPECT_EQ(each("verdict"), "bad-baseline");
  rule("build: 'true'\nrun: exit 1\nexpect: {min_numbers: 0}\n");
  EXPECT_EQ(each("verdict", "--rejudge"), "error");
  suite("defaults: {build: 'true'}\n");
  rule("timeout: 5\n");
  EXPECT_EQ(assay("run").status, 2);
}

TEST_F(TestShapes, OfSeveralStatusesACandidateMustHaveTheReferences) {
  rule("run: echo 1.5; exit $(cat $ASSAY_PROJECT/$SIDE)\nexpect: {exit: [0, 1]}\n");
  for (const auto& [ref, candidate, verdict] :
       {std::tuple("1", "1", "no-baseline"), std::tuple("0", "1", "candidate-failed"),
        std::tuple("1", "0", "candidate-failed"), std::tuple("2", "2", "reference-failed")}) {
    prints(ref, candidate);
    EXPECT_EQ(each("verdict"), verdict) << ref << candidate;
  }
}

TEST_F(TestShapes, OnlyTheReferenceCanSkipAlsoWhenItIsJudgedAgain) {
  for (const char* keys : {"run: echo 1.5\nbuild: ", "run: echo 1.5; "}) {
    rule(std::string(keys) + "exit $(cat $ASSAY_PROJECT/$SIDE)\nexpect: {skip: 77}\n");
    prints("0", "77");
    EXPECT_EQ(each("verdict"), "candidate-failed");
    prints("77", "0");
    EXPECT_EQ(each("verdict"), "skipped");
    EXPECT_EQ(each("verdict", "--rejudge"), "skipped");
  }
}

TEST_F(TestShapes, TheBuildAndTheRunEachHaveATimeout) {
  rule(
      "build: sleep 0.6\nrun: echo 1.5; test $SIDE = ref || sleep 60\ntimeout: {build: 60, run: "
      "0.5}\n");
  EXPECT_THAT(each("reason"), HasSubstr("with new, the program timed out"));
}

TEST_F(TestShapes, TheLineForTestsThatCheckThemselvesIsGivenOnce) {
  rule("each: {N: 1..3}\nrun: true $N\n");
  EXPECT_EQ(shell("assay run | grep -c 'expect: {min_numbers: 0}'").out, "1\n");
}

TEST_F(TestShapes, TwoFoldersAreComparedByTheNamesOfTheirFiles) {
  shell("mkdir -p a/d empty; echo 1.5 > a/.u; echo 2.5 > a/d/v; cp -r a b");
  EXPECT_EQ(assay("compare a b").status, 0);
  EXPECT_EQ(assay("compare empty empty").status, 1);
  write("b/.u", "1.6\n");
  EXPECT_EQ(assay("compare a b --json -").json()["first"]["output"], ".u");
  EXPECT_EQ(assay("compare a b --abs 0.2").status, 0);
  write("b/w", "");
  EXPECT_EQ(assay("compare a b --abs 0.2 --json -").json()["difference"], "structure");
}

}  // namespace
}  // namespace assay::testing
