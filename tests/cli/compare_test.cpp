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
  EXPECT_EQ(assay("compare open open --rule rule.yaml").status, 2);
  const Outcome outcome = assay("compare closed open --rule rule.yaml");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("opened again"));
}

TEST_F(CompareCommand, WarnsOfBoundsThatFindNoNumber) {
  const std::string bounds =
      "current: {policy: tolerance, rel: 0.1, why: noise, fields: [{name: Energy, rel: 1e-9}]}\n";
  write("rule.yaml", bounds);
  write("through.yaml", bounds + "outputs: [{file: out, through: cat}]\n");
  write("named", "Step Energy\n1 2.5\n");
  write("in-doubt", "Step Energy Note\n1 2.5\n");
  for (const std::string rule : {"rule.yaml", "through.yaml"}) {
    EXPECT_EQ(assay("compare named named --rule " + rule).err, "");
    const Outcome outcome = assay("compare in-doubt in-doubt --rule " + rule);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr(rule + ":1: the bounds for")) << rule;
  }
  for (const std::string sides : {"- named <named", "<(cat named) named"}) {
    const Outcome outcome = assay("compare --rule rule.yaml " + sides);
    EXPECT_EQ(std::pair(outcome.status, outcome.err), std::pair(0, std::string())) << sides;
  }
}

TEST_F(CompareCommand, PassesBothSidesThroughTheRulesCommand) {
  write("rule.yaml", "outputs: [{file: out.gz, through: gunzip}]\n");
  shell("echo 1.5 | gzip >a; echo 1.5001 | gzip >b; echo 1.5 >plain");
  EXPECT_EQ(assay("compare a - --rule rule.yaml --rel 1e-3 <b").status, 0);
  EXPECT_EQ(assay("compare a b --rule rule.yaml --rel 1e-9").status, 1);
  EXPECT_THAT(assay("compare a plain --rule rule.yaml").err, HasSubstr("plain through 'gunzip'"));
}

TEST_F(CompareCommand, AFileThatOnlyTheExpectedFolderHasIsMissing) {
  for (const char* file : {"old/a", "old/b", "new/a"}) write(file, "1.5\n");
  const Outcome outcome = assay("compare old new");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("the output 'b' is missing"));
}

TEST_F(CompareCommand, AMisspeltFieldIsADoubtOnlyIfTheGeneralBoundsAbsorbedSomething) {
  write("a", "energy 1.500\n");
  write("b", "energy 1.501\n");
  write(
      "rule.yaml",
      "current: {policy: tolerance, rel: 0.1, why: x, fields: [{match: 'enrgy (.*)', abs: 0}]}\n");
  EXPECT_EQ(assay("compare a a --rule rule.yaml").status, 0);
  const Outcome outcome = assay("compare a b --rule rule.yaml");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr("dead-field"));
}

TEST_F(CompareCommand, FortranRecordsHaveTheTypeThatTheFlagOrTheRuleGives) {
  const std::string length("\4\0\0\0", 4);
  write("a", length + std::string("\0\0\xc0\x3f", 4) + length);  // 1.5
  write("b", length + std::string("\1\0\xc0\x3f", 4) + length);  // the next float
  EXPECT_EQ(assay("compare a b --format fortran --dtype float32 --rel 1e-6").status, 0);
  EXPECT_EQ(assay("compare a b --format fortran --dtype float32 --rel 1e-9").status, 1);
  write("rule.yaml", "outputs: [{file: a, format: fortran, dtype: float32}]\n");
  EXPECT_EQ(assay("compare a b --rule rule.yaml --rel 1e-6").status, 0);
}

TEST_F(CompareCommand, ARuleSortsByAGroupAndKeepsTheLastLines) {
  write("a", "rank 1: 9.5\nrank 0: 2.5\nrank 1: 3.5\n");
  write("interleaved", "rank 0: 2.5\nrank 1: 9.5\nrank 1: 3.5\n");
  write("swapped", "rank 0: 2.5\nrank 1: 3.5\nrank 1: 9.5\n");
  write("longer", "rank 0: 7.5\nrank 1: 9.5\nrank 0: 2.5\nrank 1: 3.5\n");
  write("sort.yaml", "normalize: [{sort: {by: '^rank (\\d+)'}}]\n");
  write("last.yaml", "normalize: [{keep: '^rank 0', last: 1}]\n");
  EXPECT_EQ(assay("compare a interleaved --rule sort.yaml").status, 0);
  EXPECT_EQ(assay("compare a swapped --rule sort.yaml").status, 1);
  EXPECT_EQ(assay("compare a longer --rule last.yaml").status, 0);
  EXPECT_EQ(assay("compare a longer --rule sort.yaml").status, 1);
}

}  // namespace
}  // namespace assay::testing
