#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class Fuzz : public TwoSides {
 protected:
  // Each seed writes an input that is the longer the earlier it comes.
  void generator(const std::string& run, const std::string& more = "") const {
    rule("each: {SEED: 1..2}\nprepare: seq $((50 - SEED)) > $ASSAY_INPUTS/p\nrun: |\n  " + run +
         "\n" + more);
  }

  void toolchains(const std::string& reference, const std::string& candidate) const {
    write("rules/suite.yaml", "reference: ref\ncandidates: [new]\nvariants:\n  ref: {env: {" +
                                  reference + "}}\n  new: {env: {" + candidate + "}}\n");
  }

  nlohmann::json campaign(const std::string& arguments, int status) const {
    const Outcome outcome = assay("fuzz b --json - " + arguments);
    EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
    return outcome.json();
  }
};

const std::string kCrashesOnEachThird =
    "[ $SIDE = ref ] || [ $((SEED % 3)) != 0 ] || kill -SEGV $$; echo $SEED.5";

TEST_F(Fuzz, OneBugIsOneFindingWithItsSmallestExample) {
  generator(kCrashesOnEachThird);
  const auto outcome = campaign("--seed 1 --count 10", 1);
  EXPECT_EQ(outcome["tried"], 10);
  ASSERT_EQ(outcome["findings"].size(), 1) << outcome;
  EXPECT_EQ(outcome["findings"][0]["seeds"], (std::vector{3, 6, 9}));
  EXPECT_EQ(shell("ls findings/*; wc -l < findings/*/seed-9/inputs/p").out, "seed-9\n41\n");
  EXPECT_THAT(shell("cat findings/*/*/README.txt").out, HasSubstr("fuzz b --seed 9 --count 1"));

  EXPECT_EQ(campaign("--seed 12 --count 1", 1)["findings"][0]["new"], false);
  EXPECT_EQ(shell("ls findings/*").out, "seed-9\n");
  EXPECT_EQ(assay("report").status, 2) << "a campaign is no stored run";
}

TEST_F(Fuzz, APinnedBugFailsNoCampaign) {
  generator(kCrashesOnEachThird,
            "known_failure:\n  - {verdict: candidate-failed, signature: SIGSEGV, any_case: true, "
            "why: reported}\n");
  EXPECT_EQ(campaign("--seed 1 --count 4", 0)["findings"][0]["pinned"], true);
}

TEST_F(Fuzz, FindingsWithMoreSeedsComeFirstAndPinnedOnesLast) {
  generator(
      "[ $SIDE = ref ] || case $SEED in 1 | 2 | 3) exit 41 ;; 4) exit 42 ;; *) exit 43 ;; esac; "
      "echo $SEED.5",
      "known_failure:\n  - {verdict: candidate-failed, signature: status 41, any_case: true, why: "
      "reported}\n");
  const auto outcome = campaign("--seed 1 --count 6 -j 6", 1);
  std::vector<std::vector<int>> seeds;
  for (const auto& finding : outcome["findings"]) seeds.push_back(finding["seeds"]);
  EXPECT_EQ(seeds, (std::vector<std::vector<int>>{{5, 6}, {4}, {1, 2, 3}}));
}

TEST_F(Fuzz, AnUnpinnedSeedGetsAnExampleBesideAPinnedOneAndEachRuleItsOwnFolder) {
  const std::string run = "[ $SIDE = ref ] && echo 0.5 || echo $SEED.5";
  generator(run,
            "known_failure:\n  - {verdict: mismatch, signature: stdout, within: {abs: 5}, "
            "any_case: true, why: small}\n");
  campaign("--seed 3 --count 1", 0);
  campaign("--seed 9 --count 1", 1);
  EXPECT_EQ(shell("ls findings/*").out, "seed-3\nseed-9\n");
  rule("each: {SEED: 1..2}\nrun: |\n  " + run + "\n", "other");
  EXPECT_EQ(shell("assay fuzz other --seed 9 --count 1 >&2; ls findings | wc -l").out, "2\n");
}

TEST_F(Fuzz, AGeneratorThatIgnoresItsSeedIsNoPass) {
  generator("echo 1.5");
  EXPECT_EQ(campaign("--seed 1 --count 4", 2)["discarded"], 4);
}

TEST_F(Fuzz, ACampaignThatDiscardsMostSeedsIsNoPass) {
  generator("[ $((SEED % 4)) = 0 ] || exit 3; echo $SEED.5");
  EXPECT_EQ(campaign("--seed 1 --count 8", 2)["discarded"], 6);
  generator("[ $((SEED % 4)) != 0 ] || exit 3; echo $SEED.5");
  EXPECT_EQ(campaign("--seed 1 --count 8", 0)["discarded"], 2);
}

TEST_F(Fuzz, AShortChecksumDiscardsNoSeed) {
  generator("echo checksum = AB$SEED", "expect: {min_numbers: 1}\n");
  EXPECT_EQ(campaign("--seed 1 --count 3", 0)["discarded"], 0);
}

TEST_F(Fuzz, TheSeedOfAKilledCampaignIsTakenUpByTheNext) {
  generator(
      "cd $ASSAY_PROJECT; if [ -e slow ] && ls findings/.pending | grep -q .; then "
      "touch waits; sleep 99; fi; " +
      kCrashesOnEachThird);
  shell(
      "touch slow; assay fuzz b --seed 3 --count 1 & until [ -e waits ]; do sleep .05; done; "
      "kill -KILL $!; rm slow");
  write("rules/suite.yaml",
        "reference: ref\ncandidates: [new]\nvariants:\n  ref: {env: {SIDE: ref}}\n  new: {env: "
        "{SIDE: new}}\n"
        "  twin: {env: {SIDE: ref, TWIN: 1}}\n");
  campaign("--seed 1 --count 1 --candidate twin", 0);
  EXPECT_EQ(campaign("--seed 1 --count 1", 1)["findings"][0]["seeds"], std::vector{3});
}

TEST_F(Fuzz, AKnownPassThatOnlyHidesAnotherBugDoesNotTakeItsSeed) {
  // Leaving out the early pass cures both seeds, but the second is the fault of a late one.
  write("cc", R"(#!/bin/bash
case "$*" in
  *-fdisable-tree-einline* | *-DSEED=2*-fdisable-tree-ivopts*) exec gcc "$@" ;;
esac
exec gcc -DWRONG "$@"
)");
  write("benchmarks/b/p.c", R"(int printf(const char*, ...);
#ifndef WRONG
#define WRONG 0
#endif
int main(void) { printf("sum %d.5\n", SEED + WRONG); }
)");
  shell("chmod +x cc");
  toolchains("CC: gcc", "CC: $ASSAY_PROJECT/cc");
  rule("each: {SEED: 1..2}\nbuild: $CC -O2 -DSEED=$SEED p.c -o p\nrun: ./p\n");
  const auto findings = campaign("--seed 1 --count 2 -j 1", 1)["findings"];
  ASSERT_EQ(findings.size(), 2) << findings;
  EXPECT_EQ(findings[0]["pass"], "tree-einline");
  EXPECT_EQ(findings[1]["pass"], "tree-ivopts");
}

TEST_F(Fuzz, AHangIsRunAgainAlsoWhenItsFindingHasAnExample) {
  generator("if [ $SIDE = new ]; then echo >> $ASSAY_PROJECT/runs$SEED; ./p 99; fi; echo $SEED.5",
            "build: cp /bin/sleep p\ntimeout: {run: 1}\n");
  campaign("--seed 1 --count 1", 1);
  EXPECT_EQ(campaign("--seed 2 --count 1", 1)["findings"][0]["new"], false);
  EXPECT_GT(read("runs2").size(), 1);
}

TEST_F(Fuzz, AnOptionalCandidateThatIsUnavailableIsNamed) {
  generator("echo $SEED.5");
  const auto candidates = [&](const std::string& names) {
    write("rules/suite.yaml", "reference: ref\ncandidates: [" + names +
                                  "]\nvariants:\n  ref: {env: {SIDE: ref}}\n"
                                  "  new: {env: {SIDE: new}}\n"
                                  "  absent: {optional: true, version: 'false'}\n");
  };
  candidates("new, absent");
  EXPECT_THAT(assay("fuzz b --seed 1 --count 2").out, HasSubstr("\nabsent is left out: "));
  EXPECT_TRUE(campaign("--seed 1 --count 2", 0)["unavailable"].contains("absent"));
  candidates("absent");
  EXPECT_EQ(assay("fuzz b --seed 1 --count 2").status, 2);
}

TEST_F(Fuzz, ALaterCampaignGoesOnWithAReduction) {
  toolchains("CC: gcc, CFLAGS: -O0", "CC: gcc, CFLAGS: -O2");
  rule("each: {SEED: 1..2}\nbuild: $CC $CFLAGS p.c -o p\nrun: ./p\n");
  write("benchmarks/b/p.c", R"(int spare1;
int spare2;
int printf(const char*, ...);
static int known(int x) { return __builtin_constant_p(x); }
int main(void) { printf("%d.5\n", known(3)); }
)");
  // In place of C-Vise, each call removes one line.
  write("bin/cvise", "#!/bin/sh\nfor last; do :; done\nsed -i 1d \"$last\"\n");
  for (const int lines : {4, 3}) {
    const Outcome outcome = shell(
        "chmod +x bin/cvise; PATH=$PWD/bin:$PATH assay fuzz b --seed 1 --count 1 --reduce --json "
        "-");
    EXPECT_EQ(outcome.json()["findings"][0]["reduced"]["lines"], lines) << outcome.out;
  }
  EXPECT_EQ(shell("wc -l < findings/*/seed-1/bundle/p.i.orig").out, "5\n");
}

TEST_F(Fuzz, ARuleWithoutARangeIsRefused) {
  rule("run: echo 1.5\n");
  const Outcome outcome = assay("fuzz b --count 1");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("each"));
}

}  // namespace
}  // namespace assay::testing
