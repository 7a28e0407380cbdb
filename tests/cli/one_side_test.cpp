// What is said when one side leaves too little, or fails beside the other.
#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using OneSide = Results;

TEST_F(OneSide, AMatchOfAGlobThatTheCandidateLacksIsAMismatch) {
  rule("outputs: ['*.txt']\nrun: echo 1.5 > a.txt; [ $SIDE = new ] || echo 2.5 > b.txt\n");
  const auto result = one();
  EXPECT_EQ(result["verdict"], "mismatch");
  EXPECT_EQ(result["current"]["note"], "the output 'b.txt' is missing");
}

TEST_F(OneSide, AnOutputThatIsNotOfItsFormatFailsItsWriter) {
  rule(kPrint + "outputs: [{file: stdout, format: json}]\n");
  prints("[1.5]\n", "[1.5,\n");
  const auto result = one();
  EXPECT_EQ(result["verdict"], "candidate-failed");
  EXPECT_THAT(result["reason"].get<std::string>(), HasSubstr("'stdout' that cannot be compared"));
}

TEST_F(OneSide, AScopeThatNeverClosesHidesTheOutput) {
  rule(
      "run: echo 1.5; echo timings; echo 2.5\nnormalize: [{drop: ., from: timings, until: end}]\n");
  EXPECT_EQ(each("verdict"), "hidden-output");
}

TEST_F(OneSide, BesideAFailedReferenceTheCandidateIsStillHeldAgainstTheBaseline) {
  rule(kPrint + "current: {policy: tolerance, rel: 0.1, why: x}\nbaseline: exact\n");
  prints("1.50\n", "1.51\n");
  save_baselines();
  EXPECT_THAT(shell("rm ref; assay run").out, HasSubstr("new agrees with the baseline"));
  write("new", "9.5\n");
  EXPECT_THAT(assay("run").out, HasSubstr("new differs from the baseline"));
  EXPECT_THAT(shell("rm new; assay run").out, HasSubstr("new fails too"));
}

TEST_F(OneSide, AReferenceHasTheSetOfBaselinesThatItNames) {
  suite("  arm: {env: {SIDE: arm}, baselines: arm}\n");
  rule("run: '[ $SIDE = arm ] && echo 2.5 || echo 1.5'\n");
  save_baselines();
  ASSERT_EQ(
      shell("assay run --reference arm --candidate arm; assay baseline accept --why arm").status,
      0);
  EXPECT_EQ(read("baselines/arm/b/default/stdout"), "2.5\n");
  EXPECT_EQ(verdicts(), "pass");
}

// The cases share their inputs, and wait for each other, so that at first neither is alone there.
TEST_F(OneSide, TheWriterOfTheInputsIsFoundAlthoughAnotherCaseRanBesideIt) {
  rule(R"(each: {ROLE: [reads, writes]}
prepare: echo 1.5 > $ASSAY_INPUTS/x
timeout: 60
run: |
  cd $ASSAY_PROJECT
  wait_for() { until [ -e $1 ]; do sleep 0.01; done; }
  if [ $ROLE = reads ]; then touch started; wait_for written; fi
  if [ $ROLE = writes ]; then wait_for started; touch $ASSAY_INPUTS/y written; fi
  echo 1.5
)");
  const auto both = all("-j 2");
  EXPECT_EQ(both.at(0)["verdict"], "no-baseline");
  EXPECT_EQ(both.at(1)["verdict"], "reference-failed");
  EXPECT_THAT(both.at(1)["reason"].get<std::string>(), HasSubstr("changed $ASSAY_INPUTS"));
}

}  // namespace
}  // namespace assay::testing
