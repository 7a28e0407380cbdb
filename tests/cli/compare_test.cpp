#include "support/sandbox.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using CompareCommand = Sandbox;

TEST_F(CompareCommand, ASideThatCannotBeReadIsTroubleAndNeverEmpty) {
  write("empty", "");
  for (const std::string sides : {"empty - <&-", "- empty <&-", "empty /dev/stdin <&-",
                                  "empty - 0>written", "empty .", "empty absent"}) {
    const Outcome outcome = assay("compare --allow-empty " + sides);
    EXPECT_EQ(outcome.status, 2) << sides;
    EXPECT_THAT(outcome.err, HasSubstr("cannot read")) << sides;
  }
}

TEST_F(CompareCommand, RefusesAnOutputThatTheRuleDoesNotDeclare) {
  write("a", "1\n");
  write("rule.yaml", "outputs: [stdout, 'grid*.txt']\n");
  EXPECT_EQ(assay("compare a a --rule rule.yaml --output grid1.txt").status, 0);
  const Outcome outcome = assay("compare a a --rule rule.yaml --output gird1.txt");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("declares no output 'gird1.txt'"));
}

TEST_F(CompareCommand, AScopeThatEndsOpenAgainOnOneSideOnlyDoesNotAgree) {
  write("closed", "Timers\nEnd\nenergy 1.5\n");
  write("open", "Timers\nEnd\nenergy 1.5\nTimers\nFATAL\n");
  write("rule.yaml", "normalize: [{drop: ., from: ^Timers, until: ^End}]\n");
  EXPECT_EQ(assay("compare open open --rule rule.yaml").status, 0);
  const Outcome outcome = assay("compare closed open --rule rule.yaml");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("opened again"));
}

TEST_F(CompareCommand, PassesBothSidesThroughTheRulesCommand) {
  write("rule.yaml", "outputs: [{file: out.gz, through: gunzip}]\n");
  shell("echo 1.5 | gzip >a; echo 1.5001 | gzip >b; echo 1.5 >plain");
  EXPECT_EQ(assay("compare a - --rule rule.yaml --rel 1e-3 <b").status, 0);
  EXPECT_EQ(assay("compare a b --rule rule.yaml --rel 1e-9").status, 1);
  EXPECT_THAT(assay("compare a plain --rule rule.yaml").err, HasSubstr("plain through 'gunzip'"));
}

}  // namespace
}  // namespace assay::testing
