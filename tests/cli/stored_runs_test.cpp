#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using StoredRuns = TwoSides;

TEST_F(StoredRuns, MergeRefusesAShardOfOtherRules) {
  rule("run: echo 1\n", "a");
  rule("run: echo 1\n", "b");
  ASSERT_EQ(
      shell("assay run --shard 1/2 --json 1.json && assay run --shard 2/2 --json 2.json").status,
      0);
  EXPECT_EQ(shell("assay merge 2.json 1.json && assay merge 1.json 2.json && assay baseline accept "
                  "--why whole")
                .status,
            0);
  EXPECT_EQ(assay("history a --json -").json()["history"][0]["runs"].size(), 1);
  rule("run: echo 2\n", "b");
  EXPECT_THAT(shell("assay run --shard 2/2 --json 2.json; assay merge 1.json 2.json").err,
              HasSubstr("belongs to another run"));
}

TEST_F(StoredRuns, ShardsWithDifferentHeadlinesDoNotMerge) {
  rule("run: echo 1\n", "a");
  rule("run: echo 1\n", "b");
  const Outcome merged = shell(
      "assay run --shard 1/2 --json 1.json; assay run --shard 2/2 --metric memory --json 2.json; "
      "assay merge 1.json 2.json");
  EXPECT_EQ(merged.status, 2);
  EXPECT_THAT(merged.err, HasSubstr("its rules, benchmarks or flags differ"));
}

TEST_F(StoredRuns, ACommandThatFailsLeavesNoOldReportBehind) {
  rule("run: echo 1\n");
  for (const std::string command :
       {"report nosuch --markdown", "baseline review nosuch --markdown", "list nosuch --json",
        "fuzz nosuch --json", "audit --mutants -1 --json"}) {
    write("report", "old");
    EXPECT_EQ(assay(command + " report").status, 2) << command;
    EXPECT_EQ(read("report"), "") << command;
  }
  write("a.log", "1.5");
  EXPECT_EQ(assay("suggest --from --json a.log b.log").status, 2);
  EXPECT_EQ(read("a.log"), "1.5");
  EXPECT_THAT(assay("baseline log --json - --markdown -").err, HasSubstr("two reports"));
}

TEST_F(StoredRuns, OnlyTheLastRunsKeepTheirOutputs) {
  suite("keep_runs: 2\n");
  rule("run: echo 1\n");
  const std::string first = assay("run --json -").json()["run"];
  EXPECT_EQ(shell("assay run >&2; assay run >&2; ls .assay/runs | wc -l").out, "2\n");
  EXPECT_THAT(assay("baseline accept --why late --run " + first).err, HasSubstr("no longer kept"));
  EXPECT_EQ(assay("report " + first).status, 0);
}

TEST_F(StoredRuns, ARunThatCouldNotFinishLeavesNoOldReportToPassForItsOwn) {
  rule("run: echo 1.5\n");
  ASSERT_EQ(assay("run --shard 1/1 --json 1.json --junit 1.xml").status, 0);
  ASSERT_EQ(assay("merge 1.json --json all.json").status, 0);
  EXPECT_EQ(assay("merge 1.json 1.json --json 1.json").status, 2);
  EXPECT_NE(read("1.json"), "") << "an input is kept";

  rule("run: echo 1.5\ntypo: 1\n");
  EXPECT_EQ(assay("run --shard 1/1 --json 1.json --junit 1.xml").status, 2);
  EXPECT_THAT(assay("merge 1.json --json all.json").err, HasSubstr("did not finish"));
  EXPECT_EQ(read("1.xml") + read("all.json"), "");
}

TEST_F(StoredRuns, MergingOldShardsAgainDoesNotMakeThemTheLatestRun) {
  rule("run: echo 1.5 $(cat $ASSAY_PROJECT/$SIDE || true)\n");
  ASSERT_EQ(shell("assay run --shard 1/1 --json 1.json && assay merge 1.json").status, 0);
  write("new", "wrong");
  ASSERT_EQ(verdicts(), "mismatch");
  ASSERT_EQ(assay("merge 1.json").status, 0);
  EXPECT_EQ(assay("history --json -").json()["history"][0]["verdict"], "mismatch");
}

TEST_F(StoredRuns, AWiderGlobCannotBeJudgedFromTheFilesThatWereKept) {
  const std::string run = "run: seq 10 > a.txt; echo $SIDE > b.txt\n";
  rule(run + "outputs: [a*.txt]\n");
  EXPECT_EQ(verdicts(), "no-baseline");
  EXPECT_EQ(verdicts("--rejudge"), "no-baseline");
  rule(run + "outputs: ['*.txt']\n");
  EXPECT_EQ(assay("baseline accept --why wider").status, 1);
  EXPECT_THAT(assay("run --rejudge").out, HasSubstr("run it again"));
}

TEST_F(StoredRuns, AcceptHearsEveryCandidateThatRanUnderTodaysRule) {
  rule("run: echo 1.5 $SIDE\nnormalize: [{mask: 'ref|new'}]\n");
  ASSERT_EQ(verdicts(), "no-baseline");
  rule("run: echo 1.5 $SIDE\n");
  EXPECT_THAT(assay("baseline accept --why x").out, HasSubstr("new disagrees with ref"));

  suite("  twin: {env: {SIDE: ref}}\n");
  ASSERT_EQ(verdicts("--candidate twin --candidate new"), "no-baseline mismatch");
  ASSERT_EQ(verdicts("--rejudge --candidate twin"), "no-baseline");
  EXPECT_EQ(assay("baseline accept --why x").status, 1);
}

TEST_F(StoredRuns, AcceptRefusesAnOutputThatWasSeenOnlyOnce) {
  write("rules/suite.yaml", "reference: ref\nvariants: {ref: {}}\n");
  rule("run: date +%N\nexpect: {min_numbers: 5}\n");
  ASSERT_EQ(verdicts(), "hidden-output");
  rule("run: date +%N\n");
  ASSERT_EQ(verdicts("--rejudge"), "no-baseline");
  EXPECT_THAT(assay("baseline accept --why x").out, HasSubstr("nor a second run"));
}

TEST_F(StoredRuns, AnyNameOfAnOutputCanBeSavedAndFoundAgain) {
  rule(
      "outputs: ['*']\nrun: |\n  echo 1.5 > $'caf\\xe9'\n"
      "  for end in a b; do echo $end > $(printf 'é%.0s' {1..60})$end; done\n");
  save_baselines();
  EXPECT_EQ(verdicts(), "pass");
}

const std::string kTwoShards = "for i in 1 2; do assay run --shard $i/2 --json s$i.json; done; ";

TEST_F(StoredRuns, MergeRefusesLastNightsShardAndOneOfOtherSources) {
  write("benchmarks/a/in", "1.5\n");
  rule("run: cat in\n", "a");
  rule("run: echo 1.5\n", "b");
  ASSERT_EQ(shell(kTwoShards + "assay merge s?.json").status, 0);
  const std::string again = "assay run --shard 1/2 --json s1.json; assay merge s?.json";
  EXPECT_THAT(shell(again).err, HasSubstr("shard 2 is already a part of run"));
  EXPECT_EQ(assay("merge s?.json --force").status, 0);
  write("benchmarks/a/in", "2.5\n");
  EXPECT_THAT(shell(again + " --force").err, HasSubstr("its sources differ"));
}

TEST_F(StoredRuns, MergeNeverWritesOverAShard) {
  rule("each: {N: 1..2}\nrun: echo $N.5\n");
  shell(kTwoShards);
  const std::string first = read("s1.json");
  EXPECT_EQ(assay("merge --json s?.json").status, 2);
  EXPECT_EQ(assay("merge --html s1.json s?.json").status, 2);
  EXPECT_EQ(read("s1.json"), first);
}

TEST_F(StoredRuns, AnOlderRunDoesNotReplaceANewerBaseline) {
  rule("run: cat $ASSAY_PROJECT/value\n");
  write("value", "1.5\n");
  const std::string older = assay("run --json -").json()["run"];
  write("value", "2.5\n");
  shell("sleep 1");
  save_baselines();
  const std::string accept = "baseline accept --why back --run " + older;
  EXPECT_NE(assay(accept).status, 0);
  EXPECT_EQ(assay(accept + " --force").status, 0);
  EXPECT_EQ(verdicts(), "baseline-drift");
}

TEST_F(StoredRuns, ShardsOfASourceInGitMustHaveTheSameChanges) {
  rule("each: {N: [1, 2]}\nrun: echo $N.5\n");
  write("benchmarks/b/tracked", "old");
  write(".gitignore", "*.tmp\n");
  ASSERT_EQ(shell("git init -q && git add . && git -c user.name=a -c user.email=a commit -qm first "
                  "&& assay run --shard 1/2 --json 1.json")
                .status,
            0);
  for (const auto& [change, status] : {std::pair("touch benchmarks/b/ignored.tmp", 0),
                                       {"echo new > benchmarks/b/tracked", 2},
                                       {"git checkout -q .; touch benchmarks/b/added", 2}}) {
    const Outcome merged = shell(
        std::string(change) + "; assay run --shard 2/2 --json 2.json; assay merge --force ?.json");
    EXPECT_EQ(merged.status, status) << change;
    EXPECT_EQ(merged.err.find("its sources differ") != std::string::npos, status == 2)
        << merged.err;
  }
}

}  // namespace
}  // namespace assay::testing
