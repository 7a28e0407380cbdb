// A pin that `assay pin` writes covers the failure that was seen, and little else.
#include "cli/results.h"

namespace assay::testing {
namespace {

class PinBounds : public Results {
 protected:
  void pin(const std::string& reference, const std::string& candidate) const {
    prints(reference, candidate);
    ASSERT_EQ(verdicts(), "mismatch");
    ASSERT_EQ(assay("pin --why bug").status, 0);
    ASSERT_EQ(verdicts(), "known-failure");
  }
};

TEST_F(PinBounds, ATightFieldDoesNotGetTheGeneralTolerance) {
  rule(kPrint +
       "current: {policy: tolerance, rel: 1e-2, why: noise, fields: [{match: 'energy (.*)', abs: "
       "1e-12}]}\n");
  pin("energy 1.000000000\nflux 200.5\n", "energy 1.000000001\nflux 200.6\n");
  write("new", "energy 1.009000000\nflux 200.6\n");
  EXPECT_EQ(verdicts(), "mismatch");
}

TEST_F(PinBounds, ALooseFieldKeepsItsBound) {
  rule(kPrint +
       "current: {policy: tolerance, abs: 1e-12, why: noise, fields: [{match: 'flux (.*)', rel: "
       "1e-2}]}\n");
  pin("energy 1.000000000\nflux 200.5\n", "energy 1.000000001\nflux 200.6\n");
  write("new", "energy 1.000000001\nflux 220.5\n");
  EXPECT_EQ(verdicts(), "mismatch");
}

TEST_F(PinBounds, AnIntegerDoesNotGetTheToleranceOfOtherNumbers) {
  rule(kPrint + "current: {policy: tolerance, rel: 0.1, why: noise}\n");
  pin("count 1000000\nflux 2000.5\n", "count 1000001\nflux 2100.5\n");
  write("new", "count 1090000\nflux 2100.5\n");
  EXPECT_EQ(verdicts(), "mismatch");
}

TEST_F(PinBounds, APinCoversAFailureInWhichTooManyNumbersDiffer) {
  rule(kPrint + "current: {policy: tolerance, rel: 0.01, max_differing: 1, why: noise}\n");
  pin("1000.0 2000.0 1.0\n", "1005.0 2005.0 1.1\n");
  write("new", "1005.0 2005.0 2.5\n");
  EXPECT_EQ(verdicts(), "mismatch");
}

TEST_F(PinBounds, APinForOneWrongNumberDoesNotCoverTooManyThatDiffer) {
  const std::string text =
      kPrint + "current: {policy: tolerance, rel: 1e-3, max_differing: 1, why: noise}\n";
  rule(text);
  pin("1.0 1000.0 2000.0\n", "1.002 1000.0 2000.0\n");
  write("new", "1.002 1000.9 2001.0\n");
  EXPECT_EQ(verdicts(), "mismatch");
  rule(text + "known_failure: [{verdict: mismatch, within: {abs: 0.02}, why: bug}]\n");
  EXPECT_EQ(verdicts(), "mismatch");
}

TEST_F(PinBounds, NorTooManyThatDifferInAnotherOutput) {
  rule(
      "run: cp $ASSAY_PROJECT/$ASSAY_VARIANT a; cp $ASSAY_PROJECT/$ASSAY_VARIANT.b b\n"
      "outputs: [a, b]\ncurrent: {policy: tolerance, rel: 1e-3, max_differing: 25%, why: noise}\n");
  write("ref.b", "1.0 2.0 3.0 4.0\n");
  write("new.b", "1.0009 2.0 3.0 4.0\n");
  pin("1.0 2.0 3.0\n", "1.002 2.0 3.0\n");
  write("new.b", "1.0 2.0 3.0 4.0\n");
  EXPECT_EQ(verdicts(), "known-failure");
  write("new.b", "1.0009 2.0009 3.0 4.0\n");
  EXPECT_EQ(verdicts(), "mismatch");
}

TEST_F(PinBounds, ANanDoesNotCoverAWrongNumberBesideIt) {
  rule(kPrint);
  pin("error 0.5\nsum 1.5\n", "error nan\nsum 1.5\n");
  write("new", "error nan\nsum 9.5\n");
  EXPECT_EQ(verdicts(), "mismatch");
}

TEST_F(PinBounds, ACaseDoesNotCoverTheCasesInAFolderOfItsName) {
  write("benchmarks/b/_a.sh", "cat $ASSAY_PROJECT/$SIDE\n");
  write("benchmarks/b/_a/inner.sh", "echo 1.5\n");
  rule("each: {T: ['*.sh', '*/*.sh']}\nrun: sh $T\n");
  prints("1.5\n", "2.5\n");
  ASSERT_EQ(shell("assay run; assay pin --why bug").status, 0);
  EXPECT_EQ(verdicts(), "known-failure no-baseline");
}

}  // namespace
}  // namespace assay::testing
