#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using RunCommand = TwoSides;

TEST_F(RunCommand, ARealCompilerFlagMovesTheCandidate) {
  write("benchmarks/b/main.c",
        "#include <stdio.h>\nint main(int argc, char** argv) {\n  const float big = 1e8f * argc, "
        "one = argc;\n"
        "  printf(\"timer: %p\\nsum %.1f\\n\", (void*)argv, (big + one) - big);\n}\n");
  rule("build: cc -O2 $FLAGS main.c -o main\nrun: ./main\nnormalize: [{drop: '^timer:'}]\n");
  suite("  fast: {env: {FLAGS: -ffast-math}}\ndefaults: {env: {FLAGS: '${FLAGS:-}'}}\n");
  save_baselines();
  const auto same = results()[0];
  EXPECT_EQ(same["verdict"], "pass");
  EXPECT_EQ(same["warnings"][0]["kind"], "same-binary");

  const auto moved = results("--candidate fast")[0];
  EXPECT_EQ(moved["verdict"], "mismatch");
  EXPECT_EQ(moved["moved"], "candidate");
  EXPECT_EQ(moved["current"]["first"]["actual_line"], 2);
  EXPECT_THAT(shell(moved["sides"][1]["command"]).out, HasSubstr("sum 1.0"))
      << "the command reproduces it";
}

TEST_F(RunCommand, AnUnstableResultSuggestsItsStepAndRejudgingRunsNothing) {
  rule("run: echo . >> $ASSAY_PROJECT/calls; echo sum 1.5; echo time $(date +%N) ns\n");
  const auto unstable = results()[0];
  EXPECT_EQ(unstable["verdict"], "unstable");
  const std::string calls = read("calls");

  rule(read("rules/b.yaml") + unstable["suggestion"].get<std::string>());
  EXPECT_EQ(verdicts("--rejudge"), "no-baseline");
  EXPECT_EQ(read("calls"), calls);
  EXPECT_THAT(assay("report").out, HasSubstr("rejudged"));
  EXPECT_EQ(assay("baseline accept --why masked").status, 0);
}

TEST_F(RunCommand, TheSideThatChangesTheInputsIsTheOneThatFails) {
  suite("  third: {env: {SIDE: third}}\n");
  rule(
      "prepare: echo 1.5 > $ASSAY_INPUTS/in\nrun: cat $ASSAY_INPUTS/in; [ $SIDE != new ] || echo "
      "2.5 > $ASSAY_INPUTS/in\n");
  EXPECT_EQ(verdicts("--candidate new --candidate third"), "candidate-failed no-baseline");
}

TEST_F(RunCommand, AnOutputThatIsNoPlainFileFailsItsSide) {
  write("shared.txt", "1.5\n");
  for (const char* command :
       {"mkfifo out", "ln -s $ASSAY_PROJECT/shared.txt out", "ln -s nowhere out", "mkdir out"}) {
    rule(std::string("outputs: [out]\nrun: ") + command + "\n");
    EXPECT_EQ(verdicts(), "reference-failed") << command;
  }
  EXPECT_EQ(read("shared.txt"), "1.5\n");
}

TEST_F(RunCommand, ReopeningAStreamLosesNothing) {
  rule("run: echo 1 $SIDE; echo 2 > /dev/stdout\n");
  EXPECT_EQ(verdicts(), "mismatch");
}

TEST_F(RunCommand, AFileThatOnlyOneSideWritesIsAMismatch) {
  rule(
      "outputs: ['out/**/*.txt']\nrun: mkdir -p out/a/b; echo 1 > out/1.txt; [ $SIDE = ref ] || "
      "echo 2 > out/a/b/2.txt\n");
  const auto result = results()[0];
  EXPECT_EQ(result["current"]["difference"], "structure");
  EXPECT_EQ(result["current"]["first"]["output"], "out/a/b/2.txt");
}

TEST_F(RunCommand, AnOutputMayLieAboveTheFolderInWhichCommandsStart) {
  write("tree/app/Makefile", "");
  rule(
      "source: tree\ndir: app\noutputs: ['../*/out.txt']\nrun: mkdir ../bin; echo 1.5 | tee "
      "../bin/out.txt > out.txt\n");
  save_baselines();
  EXPECT_EQ(verdicts(), "pass");
}

TEST_F(RunCommand, TheCopyHasTheNameOfTheSourceOnEverySide) {
  write("apps/solver/Makefile", "");
  rule("source: apps/solver/\nrun: echo 1.5 $(basename $PWD)\nexpect: {match: '^1.5 solver$'}\n");
  EXPECT_EQ(verdicts(), "no-baseline");
  rule("run: echo 1.5 $(basename $PWD)\n");
  EXPECT_EQ(verdicts(), "no-baseline") << "with no source, its name is assay's own";
}

TEST_F(RunCommand, AVariantAgainstItselfReallyRunsTwiceAndWarns) {
  rule("run: echo 1.5\n");
  EXPECT_EQ(results("--candidate ref")[0]["warnings"][0]["kind"], "same-variant");
  rule("run: od -An -N8 -tu8 /dev/urandom\n");
  EXPECT_EQ(verdicts("--candidate ref"), "unstable");
}

TEST_F(RunCommand, WhatARunThatWasCutShortLeftIsClearedBeforeTheNext) {
  rule("run: [sh, -c, 'kill -KILL $PPID']\n");
  ASSERT_NE(shell("assay run -j 1; exit").status, 0);
  rule("run: ls $ASSAY_PROJECT/.assay/runs | wc -l\nexpect: {match: '^1$'}\n");
  EXPECT_EQ(verdicts(), "no-baseline");
}

TEST_F(RunCommand, AMisspeltVariableInEnvStopsTheRun) {
  rule("run: echo 1\nenv: {FLAGS: $CXXFLAGZ -O2}\n");
  const Outcome outcome = assay("run");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("b.yaml:2: FLAGS uses $CXXFLAGZ"));
}

TEST_F(RunCommand, NamesThatWouldShareAFolderAreRefused) {
  rule("modes: {b: {run: echo 1}}\n", "a");
  rule("run: echo 1\n", "a/b");
  EXPECT_THAT(assay("run").err, HasSubstr("would share a folder"));
}

TEST_F(RunCommand, AWriteThatFailsIsTroubleAndNeverAPass) {
  rule("run: seq 100000\n");
  const Outcome outcome = shell("trap '' XFSZ; ulimit -f 100; assay run");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write"));
  write("file", "");
  EXPECT_EQ(assay("run --state file/state").status, 2);
}

TEST_F(RunCommand, CtrlCLeavesNoProcessBehind) {
  rule("run: setsid sleep 60 & echo $! >> $ASSAY_PROJECT/pids; sleep 60\n");
  const Outcome outcome = shell(
      "assay run >&2 & until [ -s pids ]; do sleep 0.05; done; kill -INT $!; wait $!; echo $?; for "
      "p "
      "in $(cat pids); do ls -d /proc/$p; done");
  EXPECT_EQ(outcome.out, "130\n");
}

TEST_F(RunCommand, AGpuVariantThatLaunchesNoKernelNeverSimplyPasses) {
  suite("  gpu: {gpu: true, launcher: env}\n");
  rule("run: echo 1.5\n");
  const auto result = results("--candidate gpu")[0];
  if (std::filesystem::exists(program_path().parent_path() / "lib/assay/libassay_injector.so")) {
    EXPECT_THAT(result["reason"].get<std::string>(), HasSubstr("launched no kernel"));
  } else {
    EXPECT_EQ(result["warnings"][0]["kind"], "gpu-unobserved");
  }
}

TEST_F(RunCommand, ExpectationsApplyToBytesToo) {
  const std::string output = "outputs: [{file: stdout, format: bytes}]\n";
  rule(output + "run: echo FAIL\nexpect: {forbid: FAIL}\n", "a");
  rule(output + "run: echo OK\nexpect: {match: OK}\n", "b");
  EXPECT_EQ(verdicts(), "reference-failed no-baseline");
}

TEST_F(RunCommand, AFormatHoldsAlthoughAnEarlierGlobMatchesTheFile) {
  rule(
      "run: echo 1.5 > a.txt; printf '\\0\\0\\xc0\\x7f' > a.bin\n"
      "outputs: ['a.*', {file: a.bin, format: float32}]\n");
  EXPECT_THAT(results()[0]["reason"].get<std::string>(), HasSubstr("NaN in a.bin"));
}

TEST_F(RunCommand, InputsThatOnlyAScriptNamesCannotPassOneSidesResultToTheOther) {
  write("benchmarks/b/go",
        "cd $ASSAY_INPUTS || { mkdir $ASSAY_INPUTS; cd $ASSAY_INPUTS; echo 1.5 $SIDE > x; }\ncat "
        "x\n");
  rule("run: sh go\n");
  const Outcome outcome = assay("run -j 1");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("made $ASSAY_INPUTS"));
}

TEST_F(RunCommand, AnOutputBehindALinkIsNamedAsSuch) {
  rule("run: mkdir real; ln -s real out; echo 1.5 > out/x\noutputs: [out/x]\n");
  EXPECT_THAT(results()[0]["reason"].get<std::string>(), HasSubstr("through a link"));
}

TEST_F(RunCommand, AWriteThroughALinkInTheInputsFailsItsSide) {
  write("data", "1.5\n");
  rule(
      "prepare: ln -s $ASSAY_PROJECT/data $ASSAY_INPUTS/in\n"
      "run: test $SIDE = ref || echo 19.5 > $ASSAY_INPUTS/in; cat $ASSAY_INPUTS/in\n");
  EXPECT_EQ(verdicts(), "candidate-failed");
}

TEST_F(RunCommand, AFallbackThatIsNotTakenCannotMakeTheSidesAlike) {
  rule("env: {SIDE: '${OTHER:-$SIDE}'}\nrun: echo 1.5 $SIDE\n");
  EXPECT_EQ(verdicts(), "mismatch");
  EXPECT_THAT(shell("OTHER=x assay run").err, HasSubstr("would make them alike"));
}

TEST_F(RunCommand, AnotherStartingFolderCountsAsAChangeOfTheRun) {
  write("benchmarks/b/p/x", "1.5\n");
  write("benchmarks/b/q/x", "2.5\n");
  rule("dir: p\nrun: cat x\n");
  save_baselines();
  rule("dir: q\nrun: cat x\n");
  EXPECT_EQ(results()[0]["changed"], nlohmann::json::array({"run"}));
}

}  // namespace
}  // namespace assay::testing
