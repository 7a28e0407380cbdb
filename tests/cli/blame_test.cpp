#include <cstdlib>

#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using Blame = Results;

TEST_F(Blame, ASideThatCouldNotRunBecauseOfAnotherIsAnError) {
  three_sides();
  write("data", "1.5\n");
  rule(
      "prepare: ln -s $ASSAY_PROJECT/data $ASSAY_INPUTS/in\nrun: test $SIDE != new || echo 19.5 > "
      "$ASSAY_INPUTS/in; cat $ASSAY_INPUTS/in\n");
  const auto results = all("-j 1");
  EXPECT_EQ(results[0]["verdict"], "candidate-failed");
  EXPECT_EQ(results[1]["verdict"], "error");
  EXPECT_EQ(results[1]["status"], 2);
  EXPECT_TRUE(results[1]["failure"].is_null());
}

TEST_F(Blame, OutputsThatVanishAreNotEmpty) {
  rule(
      "run: echo answer $SIDE; sleep 0.1; rm -rf $ASSAY_PROJECT/.assay\nexpect: {min_numbers: "
      "0}\n");
  EXPECT_EQ(each("verdict", "-j 1"), "error");
}

TEST_F(Blame, AFullDiskCostsOnlyTheResultThatMetIt) {
  rule("run: seq 1000000\n", "large");
  rule("run: echo 1.5\n", "small");
  const Outcome outcome = shell("trap '' XFSZ; ulimit -f 1000; assay run --json -");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.json()["summary"], nlohmann::json::parse(R"({"error": 1, "no-baseline": 1})"));
}

TEST_F(Blame, ACompilerThatMeetsAFullDiskIsNotAtFault) {
  rule("build: test $SIDE = ref || cp /etc/passwd /dev/full\nrun: echo 1.5\n");
  EXPECT_EQ(each("verdict"), "error");
}

TEST_F(Blame, TooFewDescriptorsBlameNobody) {
  if (std::getenv("ASSAY_UNDER_TEST")) GTEST_SKIP() << "a sanitizer needs descriptors of its own";
  rule("build: echo 1.5 > value\nrun: cat value > out\noutputs: [out]\n");
  for (int limit = 6; limit < 20; ++limit) {
    const int status = shell("ulimit -n " + std::to_string(limit) + "; assay run -j 1").status;
    EXPECT_TRUE(status == 0 || status == 2) << limit;
  }
}

TEST_F(Blame, ABuildIsWaitedForAsLongAsAnyOfItsModesWould) {
  rule(
      "build: sleep 0.6\nmodes:\n  quick: {run: echo 1.5, timeout: 0.5}\n  full: {run: echo "
      "2.5}\n");
  EXPECT_EQ(all()[1]["verdict"], "no-baseline");
}

TEST_F(Blame, WithoutTheReferenceACandidateIsHeldAgainstTheBaseline) {
  prints("1.5\n", "1.5\n");
  rule(kPrint);
  save_baselines();
  rule("build: test $SIDE != ref\n" + kPrint);
  EXPECT_EQ(one()["candidate_baseline"]["agree"], true);
  prints("1.5\n", "2.5\n");
  const auto result = one();
  EXPECT_EQ(result["verdict"], "reference-failed");
  EXPECT_EQ(result["candidate_baseline"]["agree"], false);
  EXPECT_EQ(result["failure"], nlohmann::json::parse(R"({"side": "reference", "stage": "build"})"));
}

TEST_F(Blame, AReferenceCanBeOutvotedUnlessABaselineTells) {
  three_sides();
  write("last", "1.5\n");
  prints("1.5\n", "1.5\n");
  rule(kPrint);
  save_baselines();
  write("last", "2.5\n");
  prints("1.5\n", "2.5\n");
  EXPECT_EQ(warnings(one()), "");
  shell("rm -r baselines");
  EXPECT_EQ(warnings(one()), "outvoted");
}

TEST_F(Blame, AnOutputThatTheRuleGainedMovesNobody) {
  prints("1.5\n", "1.5\n");
  rule(kPrint);
  save_baselines();
  prints("1.5\n", "2.5\n");
  rule("run: cat $ASSAY_PROJECT/$SIDE; echo 7 > r\noutputs: [stdout, r]\n");
  EXPECT_EQ(one()["moved"], "candidate");
}

TEST_F(Blame, ARetargetedLinkIsAChangeOfTheSource) {
  write("benchmarks/b/one", "1.5\n");
  write("benchmarks/b/two", "2.5\n");
  shell("ln -s one benchmarks/b/input");
  rule("run: cat input\n");
  save_baselines();
  shell("ln -sf two benchmarks/b/input");
  EXPECT_EQ(one()["changed"], nlohmann::json::array({"source"}));
}

TEST_F(Blame, ALibraryWithoutTheExecuteBitCountsAsABinary) {
  write("benchmarks/b/f.c", "const char* f(void) { return NAME; }\n");
  const std::string rest = " f.c -o f.so; chmod 644 f.so; cp /bin/true host\nrun: echo 1.5\n";
  rule("build: cc -shared -DNAME=\\\"$SIDE\\\"" + rest);
  EXPECT_EQ(warnings(one()), "");
  rule("build: cc -shared -DNAME=0" + rest);
  EXPECT_EQ(warnings(one()), "same-binary");
}

TEST_F(Blame, TheLineThatReproducesAResultBuildsAndRunsFromAnywhere) {
  rule("build: echo $SIDE 1.5 > value; echo built\nrun: cat value\n");
  const auto result = one();
  EXPECT_EQ(shell("cd /; " + result["sides"][1]["command"].get<std::string>()).out, "new 1.5\n");
  EXPECT_THAT(result["next"].get<std::string>(),
              HasSubstr("assay -C " + root().string() + " bisect b"));
}

}  // namespace
}  // namespace assay::testing
