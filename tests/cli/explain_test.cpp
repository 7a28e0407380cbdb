#include "support/sandbox.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class ExplainCommand : public Sandbox {
 protected:
  ExplainCommand() {
    write("rules/suite.yaml",
          "reference: a\ncandidates: [b]\nvariants: {a: {env: {X: '1'}}, b: {env: {X: '2'}}}\n");
    write("rules/bench.yaml", kRun);
  }

  static constexpr const char* kRun =
      R"(run: printf 'took %s ms\nbanner\n\033[31msum 7\n' $X; seq 100)"
      "\nnormalize: [{mask: 'took (\\d)', why: a timer}]\n";
};

TEST_F(ExplainCommand, MarksTodaysStepsInTheStoredOutput) {
  ASSERT_EQ(assay("run").status, 0);
  write("rules/bench.yaml",
        "run: exit 1\nnormalize: [{mask: 'took (\\d)', why: a timer}, {drop: banner},\n"
        "  {drop: absent, from: sum, until: never}]\n");
  const std::string text = assay("explain bench").out;
  EXPECT_THAT(text, HasSubstr("mask 1 | took «1» ms\n"));
  EXPECT_THAT(text, HasSubstr("drop 2 | banner\n"));
  EXPECT_THAT(text, HasSubstr("1 line  # a timer"));
  EXPECT_THAT(text, HasSubstr("'until' never matched"));
  EXPECT_THAT(text, Not(HasSubstr("\x1b")));

  const auto lines =
      assay("explain bench --variant b --json -").json()["modes"][0]["outputs"][0]["lines"];
  EXPECT_EQ(lines[0]["parts"][1], nlohmann::json({{"text", "2"}, {"masked_by", 0}}));
  EXPECT_EQ(lines[1]["dropped_by"], 1);
}

TEST_F(ExplainCommand, MarksThePartOfALineThatAStepRemovesOrRenames) {
  write("rules/bench.yaml", R"(run: echo sum 7 cached; echo node a1 joins
normalize: [{remove: cached}, {rename: 'a\d'}]
)");
  ASSERT_EQ(assay("run").status, 0);
  const std::string text = assay("explain bench").out;
  EXPECT_THAT(text, HasSubstr("1 | sum 7 «cached»\n"));
  EXPECT_THAT(text, HasSubstr("2 | node «a1» joins\n"));
}

TEST_F(ExplainCommand, LeavesOutTheMiddleOfALongStretchUnlessAsked) {
  ASSERT_EQ(assay("run").status, 0);
  const std::string text = assay("explain bench").out;
  EXPECT_THAT(text, HasSubstr("77 more lines"));
  EXPECT_THAT(text, HasSubstr("| 100\n"));
  EXPECT_THAT(text, Not(HasSubstr("| 50\n")));
  EXPECT_THAT(assay("explain bench --all").out, HasSubstr("| 50\n"));
}

TEST_F(ExplainCommand, ListsTheColumnsOfALogsTables) {
  write("rules/bench.yaml", R"(run: printf 'Step Temp CPU\n1 2.5 0.1\n\nStep Press\n1 3.5\n'
normalize: [{drop_field: CPU, why: a timer}]
)");
  ASSERT_EQ(assay("run").status, 0);
  EXPECT_THAT(assay("explain bench").out, HasSubstr("4 fields: Step, Temp, CPU (hidden), Press\n"));
  EXPECT_EQ(assay("explain bench --json -").json()["modes"][0]["outputs"][0]["columns"][2],
            nlohmann::json({{"name", "CPU"}, {"hidden", true}}));
}

TEST_F(ExplainCommand, SaysWhatIsMissing) {
  const auto expect_refusal = [&](const std::string& arguments, const std::string& message) {
    const Outcome outcome = assay("explain " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  };
  expect_refusal("bench", "assay run bench");
  ASSERT_EQ(assay("run").status, 0);
  expect_refusal("bench --mode nope", "no mode 'nope'");
  expect_refusal("bench --variant nope", "variant 'nope'");
  expect_refusal("other", "other");
}

}  // namespace
}  // namespace assay::testing
