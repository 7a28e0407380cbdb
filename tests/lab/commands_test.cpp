// A fake runner reaches every command that builds and runs, since each goes through the lab.
#include "audit/audit_benchmark.h"
#include "bisect/bisect.h"
#include "lab/reference_runs.h"
#include "reproduce/reproduce.h"
#include "support/fake_commands.h"

namespace assay::testing {
namespace {

class LabCommands : public FakeCommands {
 protected:
  LabCommands() { rule("{build: make, modes: {a: {run: one}, b: {run: two}}}"); }
};

TEST_F(LabCommands, ReferenceRunsRepeatEachModeAfterTheEarlierOnesAndASecond) {
  const Plan plan = make_reference_plan(project(), {.benchmarks = {"b/b"}});
  Lab lab(plan, {.runner = &runner()});
  ReferenceRuns reference(lab, {0});
  reference.run_again();
  ASSERT_EQ(reference.modes().size(), 1);
  EXPECT_EQ(reference.modes()[0].runs.size(), 2);
  EXPECT_EQ(order(), "make:ref one:ref two:ref wait one:ref two:ref");
}

TEST_F(LabCommands, AuditFindsAReferenceThatDoesNotRepeatItself) {
  answer([](const Call& call) { return Answer{std::to_string(call.count) + ".5\n"}; });
  const Plan plan = make_reference_plan(project(), {});
  Lab lab(plan, {.runner = &runner()});
  EXPECT_THAT(audit_benchmark(lab, 0, 0, [](auto&) {}).error.value_or(""),
              ::testing::HasSubstr("is unstable"));
}

TEST_F(LabCommands, BisectFindsTheVariableBehindALaterMode) {
  write("rules/suite.yaml",
        "reference: ref\ncandidates: [new]\nvariants: {ref: {env: {A: 0, B: 0}}, new: {env: {A: 1, "
        "B: 1}}}\n");
  answer([](const Call& call) {
    const fs::path file = call.process.folder / "restart";
    if (call.command == "one") write_file(file, call.process.env.at("B") + ".5\n");
    return call.command == "two" ? Answer{read_file(file, 100)} : Answer();
  });
  const auto ignore = [](const std::string&) {};
  const bisect::Answers answers = bisect::run_bisect(
      project(), {{.benchmarks = {"b/b"}}, {bisect::Question::kFlag}}, {ignore, ignore, &runner()});
  EXPECT_EQ(answers.flag.value().flags, std::vector<std::string>{"B=1"});
}

TEST_F(LabCommands, ReproduceRunsOneSideAndPrintsOnlyTheNamedMode) {
  answer([](const Call& call) { return Answer{call.command + " 1.5\n"}; });
  std::string printed;
  const auto print = [&](std::string_view text) { printed += text; };
  const auto modes = reproduce(plan_reproduction(project(), {"b/b", "new"}), std::nullopt,
                               {.runner = &runner()}, {print, print, print});
  EXPECT_EQ(status_of(modes), kStatusOk);
  EXPECT_EQ(printed, "two 1.5\n");
  EXPECT_EQ(order(), "make:new one:new two:new");
}

}  // namespace
}  // namespace assay::testing
