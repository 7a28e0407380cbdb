#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using FalsePass = Results;

TEST_F(FalsePass, TwoTolerancesDoNotAddUpInARunOrInAReview) {
  rule(kPrint + "current: {policy: tolerance, rel: 1e-3, why: x}\n");
  prints("100.00\n", "100.00\n");
  save_baselines();
  prints("100.09\n", "100.05\n");
  EXPECT_EQ(each("verdict"), "pass");
  prints("100.09\n", "100.18\n");
  EXPECT_THAT(one()["reason"].get<std::string>(), HasSubstr("new differs from the baseline"));
  EXPECT_EQ(assay("run --fail-on-drift").status, 1);
  EXPECT_EQ(assay("baseline review --json -").json()["baselines"][0]["state"], "drifted");
  EXPECT_EQ(assay("baseline accept --why moved").status, 0);
  EXPECT_EQ(each("verdict"), "pass");
}

TEST_F(FalsePass, AScopeThatOpensAgain) {
  const std::string closed = "Timers\n3 ms\nEnd\nenergy 1.5\n";
  const std::string open = closed + "Timers\nFATAL\n";
  rule(kPrint + "normalize: [{drop: ., from: ^Timers, until: ^End}]\n");
  prints(closed, open);
  EXPECT_EQ(each("verdict"), "hidden-output");
  prints(open, closed);
  EXPECT_EQ(each("verdict"), "hidden-output");
  prints(open, open);
  EXPECT_EQ(warnings(one()), "open-scope");
  prints(closed, closed);
  save_baselines();
  prints(open, open);
  EXPECT_EQ(each("verdict"), "hidden-output") << "the baseline's is closed";
}

TEST_F(FalsePass, AnAgreementThatProvesLittleIsWarnedOf) {
  rule(
      "run: echo energy 1.5; echo $SIDE > r\noutputs: [stdout, r]\nnormalize: [{keep: ^energy}]\n");
  EXPECT_EQ(warnings(one()), "emptied-output");
  rule("run: echo 1.5 Infinity\n");
  EXPECT_EQ(warnings(one()), "overflow");
  rule("run: |\n  echo 1.5\n  echo '==7==ERROR: AddressSanitizer: heap-use-after-free' >&2\n");
  EXPECT_EQ(warnings(one()), "sanitizer sanitizer");
  rule("run: echo inf\n");
  EXPECT_EQ(each("verdict"), "hidden-output");
}

TEST_F(FalsePass, ASideThatWritesThroughALinkFails) {
  write("benchmarks/b/data/mesh", "1\n");
  rule("link: [data]\nrun: test $SIDE = ref || touch data/cache; echo 1.5\n");
  EXPECT_THAT(one()["reason"].get<std::string>(),
              HasSubstr("with new, the program changed benchmarks/b/data through a link"));
  write("shared/keep", "");
  rule(
      "build: ln -s $ASSAY_PROJECT/shared out\nrun: test -e out/x || echo 1.5 $SIDE > out/x; cat "
      "out/x\n");
  EXPECT_EQ(each("verdict"), "reference-failed");
  rule("link: [data]\nrun: ln data/mesh own; echo 1.5\n");
  EXPECT_EQ(each("verdict"), "no-baseline") << "a hard link changes nothing";
}

TEST_F(FalsePass, ALinkedFolderTooLargeToWatchIsWarnedOf) {
  shell("mkdir -p benchmarks/b/data; cd benchmarks/b/data; seq 20001 | xargs touch");
  rule("link: [data]\nrun: echo 1.5\n");
  EXPECT_EQ(warnings(one()), "shared-folder");
}

TEST_F(FalsePass, AVariableThatIsSetBesideItsUseIsRefused) {
  rule("env: {ROOT: /opt/$SIDE, CC: $ROOT/cc}\nrun: echo $CC 1.5\n");
  const Outcome outcome = shell("ROOT=/usr assay run");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("rules/b.yaml:1: CC uses $ROOT"));
  rule("env: {PATH: '/opt:$PATH', OLD: $PATH}\nrun: echo 1.5\n");
  EXPECT_EQ(each("verdict"), "no-baseline");
}

TEST_F(FalsePass, AGateNeedsSomethingToTime) {
  rule("run: echo 1.5\n");
  EXPECT_THAT(assay("run --max-slowdown 5").err, HasSubstr("nothing timed"));
  rule("run: echo 1.5\npurpose: both\n");
  write("rules/suite.yaml", "reference: ref\nvariants: {ref: {}}\n");
  EXPECT_THAT(assay("run --max-slowdown 5").err, HasSubstr("no candidate"));
}

TEST_F(FalsePass, AFileNamedLikeAGlobDoesNotSwitchItOff) {
  rule("run: echo 1.5 > '*.out'; echo $SIDE > a.out\noutputs: ['*.out']\n");
  EXPECT_EQ(each("verdict"), "mismatch");
}

TEST_F(FalsePass, ARejudgeIsOfTheLatestRealRunAndSkipsNothing) {
  rule("run: echo 1.5 $SIDE\n", "wrong");
  rule("run: echo 1.5\n", "right");
  assay("run");
  assay("run right --rejudge");
  EXPECT_EQ(each("verdict", "--rejudge"), "no-baseline mismatch");
  assay("run right");
  EXPECT_THAT(assay("run wrong right --rejudge").err, HasSubstr("no outputs of 'wrong'"));
  rule("run: echo 1.5\nmodes: {default: {}, added: {}}\n", "right");
  EXPECT_EQ(each("verdict", "--rejudge"), "no-baseline error");
}

TEST_F(FalsePass, AStoredOutputDoesNotStandForAnotherFile) {
  const std::string run = "run: echo 1.5 > a; echo $SIDE 1.5 > b\n";
  rule(run + "outputs: [{file: a, as: result}]\n");
  assay("run");
  rule(run + "outputs: [{file: b, as: result}]\n");
  EXPECT_EQ(assay("baseline accept --why x").status, 1);
  EXPECT_EQ(each("verdict", "--rejudge"), "error");
}

TEST_F(FalsePass, TwoProjectsWithOneStateFolderKeepToTheirOwnRuns) {
  rule("run: echo 1.5\n");
  shell("mkdir other; cp -r rules other; echo 'run: echo 77.5' > other/rules/b.yaml");
  assay("run --state state");
  const std::string foreign = assay("-C other run --state ../state --json -").json()["run"];
  EXPECT_THAT(assay("baseline accept --why x --state state --run " + foreign).err,
              HasSubstr("another project"));
  EXPECT_EQ(assay("baseline accept --why x --state state").status, 0);
  EXPECT_EQ(read("baselines/default/b/default/stdout"), "1.5\n");
}

TEST_F(FalsePass, ShardsWithOtherVariablesOrVersionsAreNotMerged) {
  rule("env: {OPT: $OF_RULE}\nrun: echo 1.5\n", "a");
  rule("run: echo 1.5\n");
  write("rules/suite.yaml",
        "reference: ref\ncandidates: [new]\nvariants:\n  ref: {}\n  new: {env: {X: $OF_VARIANT}, "
        "version: echo cc 1.0; echo $BUILD}\n");
  const auto merge = [&](const std::string& change) {
    return shell("export OF_RULE=1 OF_VARIANT=1 BUILD=1; assay run --shard 1/2 --json 1.json; " +
                 change + " assay run --shard 2/2 --json 2.json; assay merge 1.json 2.json")
        .status;
  };
  EXPECT_EQ(merge(""), 0);
  for (const char* change : {"OF_RULE=2", "OF_VARIANT=2", "BUILD=2"})
    EXPECT_EQ(merge(change), 2) << change;
}

TEST_F(FalsePass, ALinkThatACommandMakesOrThatLiesBehindAnotherIsWatchedToo) {
  const std::string cache = "test -e out/r || echo 1.5 $SIDE > out/r";
  const std::string link = "ln -s $ASSAY_PROJECT/scratch out; ";
  shell("mkdir -p benchmarks/c/data; ln -s $PWD/scratch benchmarks/c/data/out");
  rule("build: " + link + cache + "\nrun: cat out/r\n", "a");
  rule("run: " + link + cache + "; cat out/r\n");
  rule("link: [data]\nrun: cd data; " + cache + "; cat out/r\n", "c");
  for (const auto& [name, verdict] :
       {std::pair("a", "error"), std::pair("b", "error"), std::pair("c", "reference-failed")}) {
    shell("rm -rf scratch; mkdir scratch");
    EXPECT_EQ(each("verdict", std::string("-j 1 ") + name), verdict) << name;
  }
}

TEST_F(FalsePass, RejudgingAnOldRunDoesNotMakeItTheLatest) {
  rule(kPrint);
  prints("1.5\n", "1.5\n");
  const std::string old = assay("run --json -").json()["run"];
  prints("1.5\n", "2.5\n");
  assay("run");
  EXPECT_EQ(assay("run --rejudge " + old).status, 0);
  EXPECT_EQ(assay("baseline accept --why x").status, 1);
  EXPECT_EQ(each("verdict", "--failed"), "mismatch");
}

TEST_F(FalsePass, ARejudgeCannotSupplyAnotherFolderOrMoreRepeats) {
  write("benchmarks/b/x/keep", "");
  rule("run: echo 1.5\n");
  assay("run");
  for (const char* key : {"dir: x", "repeat: 3"}) {
    rule("run: echo 1.5\n" + std::string(key) + "\n");
    EXPECT_EQ(each("verdict", "--rejudge"), "error") << key;
  }
}

TEST_F(FalsePass, AModeAloneStillSeesWhatEarlierModesWrote) {
  write("benchmarks/b/state", "1.5\n");
  rule("modes:\n  gen: {run: echo 1.5 $SIDE > state; echo 1.5}\n  post: {run: cat state}\n");
  EXPECT_EQ(each("verdict", "b/post"), "mismatch");
  rule("modes:\n  gen: {run: test $SIDE = ref}\n  post: {run: cat state}\n");
  EXPECT_EQ(each("verdict", "b/post"), "error");
}

TEST_F(FalsePass, AScopeIsOpenForEachOutput) {
  rule(
      "run: printf 'T\\nE\\n1.5\\nT\\n' > log; cat $ASSAY_PROJECT/$SIDE\noutputs: [stdout, "
      "log]\nnormalize: [{drop: ., from: ^T, until: ^E}]\n");
  prints("T\nE\n1.5\n", "T\nE\n1.5\nT\nFATAL\n");
  EXPECT_EQ(each("verdict"), "hidden-output");
}

TEST_F(FalsePass, FlagsThatTellTheSidesApartAreNotLostBesideTheirUse) {
  write("rules/suite.yaml",
        "reference: a\ncandidates: [b]\nvariants:\n  a: {env: {C: $C -O0, CXX: $C}}\n  b: {env: "
        "{C: $C -O3, CXX: $C}}\n");
  rule("run: echo 1.5 $CXX\n");
  EXPECT_THAT(shell("C=-g assay run").err, HasSubstr("suite.yaml:4: CXX uses $C"));
}

TEST_F(FalsePass, AGateThatTimedNothingPassesOnlyAsAPartOfARun) {
  rule("run: echo 1.5\n", "plain");
  rule("run: echo 1.5\npurpose: both\nvariants: [ref]\n", "timed");
  for (const auto& [arguments, status] :
       {std::pair("", 2), std::pair("'pl*'", 2), std::pair("plain --git-bisect", 125),
        std::pair("plain", 2), std::pair("--shard 1/2", 0)}) {
    const Outcome outcome = assay(std::string("run --max-slowdown 5 ") + arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_EQ(outcome.err.find("nothing was timed") != std::string::npos, status != 0) << arguments;
  }
  assay(
      "run --max-slowdown 5 --json r.json --html r.html --junit r.xml --markdown r.md --lit r.lit");
  for (const char* file : {"r.json", "r.html", "r.xml", "r.md", "r.lit"})
    EXPECT_THAT(read(file), HasSubstr("nothing was timed, so")) << file;
  EXPECT_EQ(nlohmann::json::parse(read("r.json"))["status"], 2);
}

TEST_F(FalsePass, DriftDoesNotHideASlowdownFromGit) {
  const std::string timed =
      "purpose: both\ntimer: {match: '^t (.*)', unit: s}\n"
      "run: cat $ASSAY_PROJECT/$SIDE >&2; echo ";
  prints("t 1.000\n", "t 2.000\n");
  rule(timed + "1.5\n");
  save_baselines();
  rule(timed + "2.5\n");
  EXPECT_EQ(assay("run --max-slowdown 5 --git-bisect").status, 1);
  EXPECT_EQ(assay("run --max-slowdown 500 --fail-on-drift --git-bisect").status, 0);
}

TEST_F(FalsePass, AGlobLeavesOutNoFileBehindALinkToAFolder) {
  write("benchmarks/b/data/r", "1\n");
  const std::string run =
      "link: [data]\nrun: mkdir -p out/a far; ln -s ../far out/b; ln -s a out/c; ln -s . "
      "out/a/loop; "
      "ln -s ../data out/d; echo 1.5 > out/a/r; echo 1.5 $SIDE > far/r\n";
  for (const std::string glob : {"out/*/r", "out/**/r", "out/**"}) {
    rule(run + "outputs: ['" + glob + "']\n");
    EXPECT_THAT(one()["reason"].get<std::string>(), HasSubstr("ref has 'out/b/r'")) << glob;
    rule(run + "outputs: ['" + glob + "', far/r]\n");
    EXPECT_EQ(each("verdict"), "mismatch") << glob;
  }
}

}  // namespace
}  // namespace assay::testing
