#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class RunWarnings : public TwoSides {
 protected:
  // The messages of the warnings with this kind, over all results.
  static std::vector<std::string> messages(const nlohmann::json& all, const std::string& kind) {
    std::vector<std::string> found;
    for (const auto& result : all) {
      for (const auto& warning : result["warnings"]) {
        if (warning["kind"] == kind) found.push_back(warning["message"]);
      }
    }
    return found;
  }
};

TEST_F(RunWarnings, FewerThanTenIntegersAreAThinOutput) {
  rule("run: seq 9\n");
  EXPECT_THAT(messages(results(), "thin-output"), ElementsAre(HasSubstr("9 integers")));
  rule("run: seq 20\nnormalize: [{drop: '..'}]\n");
  EXPECT_THAT(messages(results(), "thin-output"), ElementsAre(HasSubstr("9 integers")));
}

TEST_F(RunWarnings, AnOutputIsNotThinWithTenIntegersAFractionOrAStatedMinimum) {
  rule("run: seq 10\n", "ten");
  rule("run: echo 1.5\n", "fraction");
  rule("run: echo 7\nexpect: {min_numbers: 1}\n", "stated");
  rule("run: echo 7 $SIDE\n", "unequal");
  EXPECT_THAT(messages(results(), "thin-output"), IsEmpty());
}

TEST_F(RunWarnings, AStepThatTouchesNothingIsNamedWithItsLine) {
  rule("run: echo 1.5; echo time 3\nnormalize:\n  - drop: ^time\n  - drop: ^tiem\n");
  EXPECT_THAT(messages(results(), "dead-step"), ElementsAre(HasSubstr("rules/b.yaml:4")));
}

TEST_F(RunWarnings, AStepThatOneModeOrOneSideNeedsIsNotDead) {
  rule(
      "normalize: [{drop: ^time}, {drop: ^new}]\nmodes:\n  quiet: {run: echo 1.5}\n"
      "  loud: {run: 'echo 1.5; echo time 3; test $SIDE = ref || echo new'}\n");
  EXPECT_THAT(messages(results(), "dead-step"), IsEmpty());
}

TEST_F(RunWarnings, AStepOfTheDefaultsIsDeadOnlyIfNoBenchmarkNeedsIt) {
  suite("defaults:\n  normalize:\n    - drop: ^time\n    - drop: ^never\n");
  rule("run: echo 1.5\n", "a");
  rule("run: echo 1.5; echo time 3\n", "b");
  EXPECT_THAT(messages(results(), "dead-step"), ElementsAre(HasSubstr("^never")));
}

TEST_F(RunWarnings, ASideThatGoesWrongOnlyInATimedRunIsNamed) {
  rule(
      "purpose: both\ntiming: {max_runs: 3}\n"
      "run: cd $TMPDIR; if [ $SIDE = new -a -e ran ]; then echo 2.5; else echo 1.5; fi; touch "
      "ran.$SIDE; "
      "test $SIDE = ref || touch ran\n");
  const auto all = results();
  EXPECT_EQ(all[0]["verdict"], "mismatch");
  EXPECT_THAT(messages(all, "timed-run"), ElementsAre(HasSubstr("new went wrong in a timed run")));
}

TEST_F(RunWarnings, ASideThatIsWrongFromTheStartIsNotBlamedOnTiming) {
  rule("purpose: both\ntiming: {max_runs: 3}\nrun: echo 1.5 $SIDE\n");
  const auto all = results();
  EXPECT_EQ(all[0]["verdict"], "mismatch");
  EXPECT_THAT(messages(all, "timed-run"), IsEmpty());
}

}  // namespace
}  // namespace assay::testing
