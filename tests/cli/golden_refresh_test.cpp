#include "cli/results.h"

namespace assay::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class GoldenFiles : public Results {
 protected:
  void gold(const std::string& name, const std::string& text) const {
    write("benchmarks/b/" + name, text);
  }
  std::string gold(const std::string& name) const { return read("benchmarks/b/" + name); }
  Outcome rewrite(const std::string& more = "") const {
    return assay("baseline accept --write-golden --why libm " + more);
  }
};

TEST_F(GoldenFiles, EachOutputHasItsOwnAndAWrongAnswerIsCalledThat) {
  gold("log", "steps 1.5\n");
  gold("table", "t,u\n1,2.5\n");
  rule(
      "run: echo steps 1.5; cat $ASSAY_PROJECT/$SIDE > r.csv\noutputs: [stdout, {file: r.csv, "
      "format: csv}]\n"
      "golden: {stdout: log, r.csv: table}\n");
  prints("u,t\n2.5,1\n", "u,t\n2.5,1\n");
  EXPECT_EQ(each("verdict"), "pass");
  prints("u,t\n2.5,1\n", "u,t\n3.5,1\n");
  EXPECT_THAT(each("reason"),
              HasSubstr("new gives a wrong answer against the golden file benchmarks/b/table"));
  rule("run: echo steps 1.5\ngolden: {r.csv: table}\n");
  EXPECT_THAT(assay("run").err, HasSubstr("b.yaml:2: there is a golden file for r.csv"));
}

TEST_F(GoldenFiles, SidesAreReconciledOnlyByDifferentAlternatives) {
  gold("t.out", "up 1.00\n");
  gold("t_alt.out", "down 2.00\n");
  gold("t_alt_near.out", "up 1.02\n");
  gold("t_alt_empty.out", "");
  gold("t_other.out", "left 3.00\n");
  rule(kPrint + "golden: 't{,_alt*}.out'\ncurrent: {policy: tolerance, abs: 0.1, why: sums}\n");
  for (const auto& [ref, candidate, verdict] :
       {std::tuple("up 1.00\n", "down 2.05\n", "pass"),
        std::tuple("up 0.91\n", "up 1.08\n", "mismatch"), std::tuple("up 1.00\n", "", "mismatch"),
        std::tuple("up 1.00\n", "left 3.00\n", "mismatch"),
        std::tuple("up 2.00\n", "up 2.00\n", "baseline-drift")}) {
    prints(ref, candidate);
    EXPECT_EQ(each("verdict"), verdict) << ref << candidate;
  }
}

TEST_F(GoldenFiles, OneCasesAnswerNeverPassesForAnothers) {
  gold("ex1.out", "1.5\n");
  gold("ex10.out", "10.5\n");
  rule("each: {N: [1, 10]}\nrun: echo 10.5 $N\ngolden: ex$N*.out\n");
  EXPECT_THAT(assay("run").err, HasSubstr("both match the golden file 'benchmarks/b/ex10.out'"));
  rule("each: {N: [1, 10]}\nrun: echo 10.5 $N\ngolden: ex$N*.out\ncases: {10: {skip: later}}\n");
  EXPECT_EQ(assay("run").status, 2);
  rule("each: {N: [10], T: [1, 2]}\nrun: echo $N.5; true $T\ngolden: ex$N*.out\n");
  EXPECT_EQ(each("verdict"), "pass pass");
}

TEST_F(GoldenFiles, AReviewShowsAndTheFlagWritesOnlyTheClosest) {
  gold("t.out", "a\nb\nc 1.5\n");
  gold("t_alt.out", "x\ny\nz 1.5\n");
  rule("run: printf 'x\\ny\\nz 1.5\\nin %s\\n' $PWD\ngolden: t*.out\n");
  EXPECT_EQ(each("verdict"), "baseline-drift");
  EXPECT_THAT(assay("baseline review").out,
              AllOf(HasSubstr("t_alt.out"), HasSubstr("--write-golden")));
  EXPECT_EQ(rewrite().status, 0);
  EXPECT_EQ(gold("t.out") + gold("t_alt.out"), "a\nb\nc 1.5\nx\ny\nz 1.5\nin <work>\n");
  EXPECT_EQ(each("verdict"), "pass");
  EXPECT_THAT(assay("baseline log").out, HasSubstr("wrote benchmarks/b/t_alt.out"));
}

TEST_F(GoldenFiles, AMissingOneIsMadeAndLlvmsConventionsAreKept) {
  gold("1.reference_output", "old 1.5\nexit 0\n");
  gold("2.reference_output", shell("printf 'old\\nexit 0\\n' | md5sum | cut -c1-32").out);
  rule("each: {N: 1..3}\nrun: echo $N.5\ngolden: $N.reference_output\n");
  EXPECT_EQ(each("verdict"), "baseline-drift baseline-drift no-baseline");
  EXPECT_EQ(rewrite().status, 0);
  EXPECT_EQ(gold("3.reference_output"), "3.5\nexit 0\n");
  EXPECT_EQ(gold("2.reference_output").size(), 33U);
  EXPECT_EQ(each("verdict"), "pass pass pass");
}

TEST_F(GoldenFiles, AMissingOneIsMadeOnlyWithTheFlag) {
  gold("1.out", "1.5\n");
  rule("each: {N: 1..2}\nrun: echo $N.5\ngolden: $N.out\n");
  save_baselines();
  EXPECT_FALSE(exists("benchmarks/b/2.out"));
  EXPECT_EQ(each("verdict"), "pass pass");
  EXPECT_THAT(assay("baseline review").out, ::testing::Not(HasSubstr("2.out")));
  EXPECT_EQ(rewrite().status, 0);
  EXPECT_EQ(gold("2.out"), "2.5\n");
}

TEST_F(GoldenFiles, ASharedOneIsWrittenOnlyIfAllItsCasesAgree) {
  gold("t.out", "1.5\n");
  rule("each: {N: 1..2}\nrun: echo $N.5\ngolden: t.out\n");
  EXPECT_EQ(each("verdict"), "pass baseline-drift");
  EXPECT_THAT(rewrite().out, HasSubstr("their answers differ"));
  EXPECT_THAT(rewrite("b/2").out, HasSubstr("not accepted with it"));
  EXPECT_EQ(gold("t.out"), "1.5\n");
  rule("each: {N: 1..2}\nrun: echo 7.5; true $N\ngolden: t.out\n");
  assay("run");
  EXPECT_EQ(rewrite().status, 0);
  EXPECT_EQ(gold("t.out"), "7.5\n");
}

TEST_F(GoldenFiles, NeitherABlankOutputNorAnOlderRunIsWritten) {
  gold("t.out", "PASSED\n");
  rule("run: 'true'\ngolden: t.out\nexpect: {min_numbers: 0}\n");
  assay("run");
  EXPECT_THAT(rewrite().out, HasSubstr("is blank"));
  rule(kPrint + "golden: t.out\n");
  prints("1.5\n", "1.5\n");
  const std::string older = assay("run --json -").json()["run"];
  prints("2.5\n", "2.5\n");
  assay("run");
  EXPECT_EQ(rewrite().status, 0);
  EXPECT_THAT(rewrite("--run " + older).out, HasSubstr("has changed since that run"));
  EXPECT_EQ(gold("t.out"), "2.5\n");
}

}  // namespace
}  // namespace assay::testing
