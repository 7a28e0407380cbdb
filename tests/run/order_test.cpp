#include "run/fake_project.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using Order = FakeProject;

Answer wrong_candidate(const Call& call) { return {call.variant == "new" ? "2.5\n" : "1.5\n"}; }

TEST_F(Order, InputsThenAllBuildsThenTheRuns) {
  rule("{prepare: fill, build: make, modes: {a: {run: one}, b: {run: two}}}");
  EXPECT_EQ(verdicts(), "no-baseline no-baseline");
  EXPECT_EQ(order(), "fill:ref make:ref make:new one:ref two:ref one:new two:new");
}

TEST_F(Order, SeveralCandidatesShareOneRunOfTheReference) {
  suite("[new, other]");
  rule("run: go");
  EXPECT_EQ(verdicts(), "no-baseline no-baseline");
  EXPECT_EQ(order(), "go:ref go:new go:other");
}

TEST_F(Order, SecondRunsComeAfterEveryBenchmarksFirstAndAfterAWait) {
  rule("run: one", "a");
  rule("run: two", "b");
  answer([](const Call& call) { return call.command == "one" ? wrong_candidate(call) : Answer(); });
  EXPECT_EQ(verdicts(), "mismatch no-baseline");
  EXPECT_EQ(order(), "one:ref one:new two:ref two:new wait one:ref one:new");
}

TEST_F(Order, ASideThatDidNotBuildIsNotRun) {
  rule("{build: make, run: go}");
  answer([](const Call& call) { return Answer{.status = call.variant == "new"}; });
  EXPECT_EQ(verdicts(), "candidate-failed");
  EXPECT_EQ(order(), "make:ref make:new go:ref");
}

TEST_F(Order, TimingComesAfterEveryCheck) {
  rule("modes: {check: {run: one}, bench: {run: timed, purpose: performance}}", "a");
  rule("run: two", "b");
  EXPECT_EQ(verdicts(), "no-baseline pass no-baseline");
  EXPECT_THAT(order(), StartsWith("one:ref one:new two:ref two:new timed:ref timed:new timed:"));
  EXPECT_EQ(count("timed:ref"), count("timed:new"));
  EXPECT_EQ(result(1).timing->headline().reference_samples.size(), count("timed:ref") - 1U);
}

TEST_F(Order, AWrongAnswerIsNeverTimed) {
  rule("modes: {check: {run: go}, bench: {run: timed, purpose: performance}}");
  answer(wrong_candidate);
  EXPECT_EQ(verdicts(), "mismatch skipped");
  EXPECT_EQ(count("timed:ref") + count("timed:new"), 0);
}

TEST_F(Order, ACandidateThatGoesWrongInATimedRunLosesItsTiming) {
  rule("{run: go, purpose: both}");
  answer([](const Call& call) { return call.count >= 4 ? wrong_candidate(call) : Answer(); });
  EXPECT_EQ(verdicts(), "mismatch");
  EXPECT_FALSE(result().timing);
  EXPECT_EQ(result().warnings.at(0).kind, WarningKind::kTimedRun);
}

TEST_F(Order, ChangedInputsArePutBackForTheNextSide) {
  suite("[new, other]");
  rule("{prepare: fill, run: go}");
  answer([](const Call& call) {
    const fs::path input = call.process.env.at("ASSAY_INPUTS") + "/in";
    if (call.command == "fill") write_file(input, "1.5\n");
    if (call.variant == "new") write_file(input, "9.5\n");
    return Answer{read_file(input, 100)};
  });
  EXPECT_EQ(verdicts(), "candidate-failed no-baseline");
  EXPECT_THAT(result().reason, HasSubstr("changed $ASSAY_INPUTS"));
}

TEST_F(Order, ManyBenchmarksSideBySideGiveTheirResultsInOrder) {
  std::vector<std::string> expected;
  for (int i = 10; i < 40; ++i) {
    rule(fmt::format("{{build: make{}, run: {}}}", i, i % 3 == 0 ? "wrong" : "right"),
         fmt::to_string(i));
    expected.emplace_back(i % 3 == 0 ? "mismatch" : "no-baseline");
  }
  answer(
      [](const Call& call) { return call.command == "wrong" ? wrong_candidate(call) : Answer(); });
  EXPECT_EQ(verdicts(4), join(expected, " "));
}

}  // namespace
}  // namespace assay::testing
