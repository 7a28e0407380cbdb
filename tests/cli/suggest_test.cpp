#include "support/sandbox.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// `tick` prints a number that differs on every call.
class SuggestCommand : public Sandbox {
 protected:
  SuggestCommand() {
    write("rules/suite.yaml",
          "reference: a\ncandidates: [b]\nvariants:\n  a: {env: {SUM: '1.5'}}\n"
          "  b: {env: {SUM: '2.5'}}\n");
    write("benchmarks/bench/tick", "echo >> $ASSAY_PROJECT/ticks; wc -l < $ASSAY_PROJECT/ticks\n");
  }
};

TEST_F(SuggestCommand, WritesStepsThatHideTheTimerAndNotTheCandidate) {
  const std::string rule = "# mine\r\nrun: echo sum $SUM took $(sh tick) ms  # too\r\n";
  write("rules/bench.yaml", rule);
  const Outcome outcome = assay("suggest bench --write --json -");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["written"], "rules/bench.yaml");
  EXPECT_EQ(outcome.json()["modes"][0]["timer"]["unit"], "ms");
  EXPECT_TRUE(read("rules/bench.yaml").starts_with(rule + "normalize:\r\n  - mask: "));
  const auto result = assay("run --json -").json()["results"][0];
  EXPECT_EQ(result["verdict"], "mismatch");
  EXPECT_EQ(result["current"]["differing"], 1);
}

TEST_F(SuggestCommand, GivesEachModeItsOwnStepsAndRespectsATolerance) {
  write("rules/bench.yaml", R"(modes:
  log:
    run: echo 1.5; echo elapsed $(sh tick) s > run.1.log
    outputs: [stdout, 'run.*.log']
  rough:
    run: echo sum 1.000$(sh tick); echo took $(sh tick) ms
    current: {policy: tolerance, abs: 0.01, why: threads}
)");
  const Outcome outcome = assay("suggest bench --write");
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("modes:\n  log:\n    normalize:\n"));
  EXPECT_THAT(read("rules/bench.yaml"), HasSubstr("in: 'run.*.log'"));
  EXPECT_EQ(assay("run --json -").json()["summary"]["no-baseline"], 2);
}

TEST_F(SuggestCommand, ChangesNothingWhenAnArrayMoves) {
  const std::string rule =
      "run: echo took $(sh tick) ms; sh tick > out\noutputs: [stdout, {file: out, format: "
      "bytes}]\n";
  write("rules/bench.yaml", rule);
  const Outcome outcome = assay("suggest bench --write");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("#   out: "));
  EXPECT_THAT(outcome.out, HasSubstr("normalize: []"));
  EXPECT_EQ(read("rules/bench.yaml"), rule);
}

TEST_F(SuggestCommand, FromSavedOutputsPrintsARuleThatCompareReads) {
  write("a", "time: 0.51\nsum 7\n");
  write("b", "time: 0.62\nsum 7\n");
  write("c", "time: 0.73\nsum 8\n");
  ASSERT_EQ(shell("rm -r rules; assay suggest --from a <(cat b) > rule.yaml").status, 0);
  EXPECT_EQ(assay("compare a b --rule rule.yaml").status, 0);
  EXPECT_EQ(assay("compare a c --rule rule.yaml").status, 1);
  const Outcome moved = assay("suggest --from a b c");
  EXPECT_EQ(moved.status, 1);
  EXPECT_THAT(moved.out, HasSubstr("sum 8"));
  EXPECT_THAT(moved.out, Not(HasSubstr("mask")));
}

TEST_F(SuggestCommand, SaysWhyItCannotWork) {
  write("rules/bench.yaml", "run: echo broken >&2; exit 3\n");
  write("rules/fast.yaml", "run: echo 1\npurpose: performance\n");
  write("a", "1\n");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "name one benchmark"},        {"bench", "broken"},
      {"fast", "no correctness mode"},   {"'*'", "name one"},
      {"--from a", "two or more"},       {"--from a missing", "missing"},
      {"--from a a --write", "--write"}, {"--from a /dev/zero", "4 MB"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = assay("suggest " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace assay::testing
