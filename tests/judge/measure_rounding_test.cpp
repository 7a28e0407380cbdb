#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/error.h"
#include "judge/compare_outputs.h"

namespace assay {
namespace {

Outputs printing(const std::string& text) {
  OutputFile file = {kStdout, "", text.size()};
  file.content = std::make_shared<const std::string>(text);
  return {.files = {file}};
}

struct RoundingCase {
  std::string nearest;
  std::string up;
  std::string down;
  Format format = Format::kText;
  Policy policy = {.kind = PolicyKind::kRounding};
  int status_up = 0;

  Comparison against(const std::string& actual, const std::string& baseline = "") const {
    RoundingRuns runs;
    runs.again = {.exit_status = 0, .outputs = printing(nearest)};
    runs.directed = {Capture{.exit_status = status_up, .outputs = printing(up)},
                     Capture{.exit_status = 0, .outputs = printing(down)},
                     Capture{.exit_status = 0, .outputs = printing(down)}};
    const CheckSpec spec = {.outputs = {{.file = kStdout, .format = format}}};
    const Outputs reference = printing(nearest);
    return compare_outputs(baseline.empty() ? reference : printing(baseline), printing(actual),
                           spec, policy, 2, &runs, &reference);
  }
};

// Only the integers that moved have room, which does not depend on the formula for floats.
const RoundingCase kCounts = {"n 5\nx 7 a 100 b 200\n", "n 5\nx 7 a 103 b 200\n",
                              "n 5\nx 7 a 99 b 200\n"};

TEST(MeasuredRounding, EachNumberOfALogHasTheBoundOfItsOwnPlace) {
  const Comparison absorbed = kCounts.against("n 5\nx 7  a 102 b 200\n");
  EXPECT_TRUE(absorbed.agree);
  EXPECT_TRUE(absorbed.rounding->measured);
  EXPECT_DOUBLE_EQ(absorbed.rounding->worst_ratio, 2.0 / 3);
  EXPECT_FALSE(kCounts.against("n 5\nx 7 a 98 b 200\n").agree);
  const Comparison rejected = kCounts.against("n 5\nx 7 a 102 b 201\n");
  EXPECT_EQ(rejected.numbers.failing, 1);
  EXPECT_EQ(rejected.first->column, 13);
  EXPECT_EQ(rejected.worst->values->second, "201");
  EXPECT_EQ(kCounts.against("note\nn 5\nx 7 a 102 b 200\n").numbers.failing, 0);
}

TEST(MeasuredRounding, FieldsHaveTheirsWhateverTheOrderOfTheColumns) {
  const RoundingCase csv = {"z,a\n1,10\n2,20\n", "z,a\n1,10\n3,20\n", "a,z\n9,1\n20,2\n",
                            Format::kCsv};
  EXPECT_TRUE(csv.against("a,z\n9,1\n20,3\n").agree);
  EXPECT_TRUE(csv.against("z,a\n1,9\n3,20\n", "a,z\n10,1\n20,2\n").agree);
  EXPECT_FALSE(csv.against("z,a\n2,10\n2,20\n").agree);
  const RoundingCase json = {R"({"b":1,"a":[5,6]})", R"({"b":1,"a":[5,7]})", R"({"b":0,"a":[5,6]})",
                             Format::kJson};
  EXPECT_TRUE(json.against(R"({"a":[5,7],"b":0})").agree);
  EXPECT_FALSE(json.against(R"({"a":[6,6],"b":1})").agree);
}

TEST(MeasuredRounding, ThePartsOfAComplexElementAreTwoNumbers) {
  const auto record = [](double real, double imaginary) {
    const std::array<double, 2> parts = {real, imaginary};
    const std::string header = "{'descr':'<c16','fortran_order':False,'shape':()}";
    return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header +
           std::string(reinterpret_cast<const char*>(parts.data()), sizeof parts);
  };
  const RoundingCase complex = {record(1, 2), record(1, 2 + 1e-6), record(1, 2 - 1e-6)};
  EXPECT_TRUE(complex.against(record(1, 2 + 1e-15)).agree);
  EXPECT_FALSE(complex.against(record(1.001, 2)).agree);
}

TEST(MeasuredRounding, ANumberThatIsNotFiniteInSomeRunIsUncertain) {
  const Comparison result =
      RoundingCase{"1 1.5\n", "2 inf\n", "1 1.5\n"}.against("1 1.5000000000000002\n");
  EXPECT_FALSE(result.agree);
  EXPECT_EQ(result.rounding->uncertain, 1);
}

TEST(MeasuredRounding, InALogAColumnIsOnePlaceInLinesOfOneShape) {
  const auto log = [](const char* first, const char* second = "2.000000000000",
                      const char* third = "3.000000000000", const char* other = "4.000000000000") {
    return fmt::format("step 1 e {} p 5.000000000000\nstep  2 e {} p {}\nmass 3 e {} p 5.1\n",
                       first, second, third, other);
  };
  const RoundingCase steps = {log("1.000000000000"), log("1.000000003001"), log("0.999999999001")};
  const char* const same = "1.000000000000";
  EXPECT_TRUE(steps.against(log(same, "2.000000005000")).agree);
  EXPECT_FALSE(steps.against(log(same, "2.000000020000")).agree);
  EXPECT_FALSE(steps.against(log(same, "2.000000000000", "3.000000005000")).agree);
  EXPECT_FALSE(steps.against(log(same, "2.000000000000", "3.000000000000", "4.000000005")).agree);
}

TEST(MeasuredRounding, InOtherFormatsAColumnIsAFieldOrTheItemsOfAList) {
  const auto json = [](const char* first, const char* second, const char* other) {
    return fmt::format(R"({{"a":[{},{}],"b":{}}})", first, second, other);
  };
  const RoundingCase list = {json("1.5", "2.5", "3.5"), json("1.500000003001", "2.5", "3.5"),
                             json("1.499999999001", "2.5", "3.5"), Format::kJson};
  EXPECT_TRUE(list.against(json("1.5", "2.500000005", "3.5")).agree);
  EXPECT_FALSE(list.against(json("1.5", "2.5", "3.500000005")).agree);
  const RoundingCase table = {"a,b\n1.5,3.5\n2.5,3.5\n", "a,b\n1.500000003001,3.5\n2.5,3.5\n",
                              "a,b\n1.499999999001,3.5\n2.5,3.5\n", Format::kCsv};
  EXPECT_TRUE(table.against("a,b\n1.5,3.5\n2.500000005,3.5\n").agree);
  EXPECT_FALSE(table.against("a,b\n1.5,3.500000005\n2.5,3.5\n").agree);
}

TEST(MeasuredRounding, AFloatThatPrintsAsAnIntegerHasTheBoundOfItsGroup) {
  const RoundingCase whole = {"x 1.5\nx 2\nn 3\n", "x 1.500000003001\nx 2\nn 3\n",
                              "x 1.499999999001\nx 2\nn 3\n"};
  EXPECT_TRUE(whole.against("x 1.5\nx 2.000000005\nn 3\n").agree);
  EXPECT_FALSE(whole.against("x 1.5\nx 2.00000005\nn 3\n").agree);
  EXPECT_FALSE(whole.against("x 1.5\nx 2\nn 3.0000000000000004\n").agree);
}

TEST(MeasuredRounding, AnUncertainNumberIsAbsorbedOnlyUpToTheCeiling) {
  const RoundingCase chaos = {"x 1.234567891\n", "x 1.734567891\n", "x 1.534567891\n"};
  EXPECT_TRUE(chaos.against("x 1.235\n").agree);
  const Comparison beyond = chaos.against("x 1.24\n");
  EXPECT_FALSE(beyond.agree);
  EXPECT_EQ(beyond.rounding->uncertain, 1);
}

TEST(MeasuredRounding, ARunThatFailsOrPrintsOtherLinesIsSetAside) {
  RoundingCase more_lines = kCounts;
  more_lines.up += "again\n";
  RoundingCase failed = kCounts;
  failed.status_up = 1;
  for (const RoundingCase& without_up : {more_lines, failed}) {
    EXPECT_TRUE(without_up.against("n 5\nx 7 a 99 b 200\n").agree);
    EXPECT_FALSE(without_up.against("n 5\nx 7 a 102 b 200\n").agree);
  }
}

TEST(MeasuredRounding, ARunIsSetAsideOnlyForTheOutputInWhichItStrays) {
  const auto writing = [](const std::string& log, const std::string& result) {
    Outputs outputs = printing(log);
    outputs.files.push_back(printing(result).files[0]);
    outputs.files[1].name = "result";
    return outputs;
  };
  const Outputs reference = writing("step 10\n", "5\n");
  const Capture strays = {.exit_status = 0, .outputs = writing("step 11\nstep 12\n", "7\n")};
  const RoundingRuns runs = {{.exit_status = 0, .outputs = reference}, {strays, strays, strays}};
  const auto against = [&](const Outputs& actual) {
    return compare_outputs(reference, actual, {.outputs = {{.file = kStdout}, {.file = "result"}}},
                           kCounts.policy, 1, &runs);
  };
  EXPECT_TRUE(against(writing("step 10\n", "6\n")).agree);
  const Comparison rejected = against(writing("step 11\n", "6\n"));
  EXPECT_FALSE(rejected.agree);
  EXPECT_THAT(rejected.note, ::testing::HasSubstr("upwards, the reference prints other words"));
}

TEST(MeasuredRounding, ARerunMayMoveANumberByATinyShareOfTheLargest) {
  const auto repeats = [](const std::string& first, const std::string& second,
                          std::vector<FieldBounds> fields = {}) {
    const Policy policy = {.kind = PolicyKind::kRounding, .fields = std::move(fields)};
    return compare_outputs(printing(first), printing(second), {}, repeat_policy(policy), 1).agree;
  };
  EXPECT_TRUE(repeats("sum 2.0 error 1e-15\n", "sum 2.0 error 1.9e-10\n"));
  EXPECT_FALSE(repeats("sum 2.0 error 1e-15\n", "sum 2.0 error 2.1e-10\n"));
  EXPECT_TRUE(repeats("sum 2 error 0\n", "sum 2.0000000000000004 error 4e-16\n"));
  EXPECT_TRUE(repeats("mass 2.000000000000001e33\n", "mass 2.000000000000002e33\n"));
  EXPECT_FALSE(repeats("cells 1000000000000 x 0.5\n", "cells 1000000000000 x 0.6\n"));
  EXPECT_FALSE(repeats("limit 1e30 x 0.5\n", "limit 1e30 x 0.6\n"));
  EXPECT_FALSE(repeats("sum 2e12 steps 5\n", "sum 2e12 steps 6\n"));
  EXPECT_FALSE(repeats("rate 2e12 x 0.5\n", "rate 2e12 x 0.6\n",
                       {{.match = R"(rate (\S+))", .bounds = {.rel = 1}}}));
}

TEST(MeasuredRounding, NothingIsAbsorbedIfEveryRunIsSetAsideOrNothingMoved) {
  const std::string actual = "n 5\nx 7 a 102 b 200\n";
  RoundingCase more_lines = kCounts;
  more_lines.up += "again\n";
  more_lines.down += "again\n";
  RoundingCase failed = more_lines;
  failed.status_up = 1;
  const std::vector<std::pair<Comparison, std::string>> table = {
      {more_lines.against(actual),
       "upwards, the reference prints other words, lines or fields, first at stdout:3"},
      {failed.against(actual), "another status"},
      {RoundingCase{kCounts.nearest, kCounts.nearest, kCounts.nearest}.against(actual),
       "static executable"},
      {kCounts.against("m 5\nx 7 a 102 b 200\n", "m 5\nx 7 a 100 b 200\n"), "than the baseline"},
      {compare_outputs(printing(kCounts.nearest), printing(actual), {}, kCounts.policy, 1),
       "no rounding runs"}};
  for (const auto& [result, cause] : table) {
    EXPECT_FALSE(result.agree || result.rounding->measured) << cause;
    EXPECT_THAT(result.note, ::testing::HasSubstr(cause));
  }
}

TEST(MeasuredRounding, AnEntryOfFieldsReplacesTheMeasuredBound) {
  RoundingCase own = kCounts;
  own.policy.fields = {{.match = R"([ab] (\d+))", .bounds = {.abs = 1}, .integers = true}};
  EXPECT_TRUE(own.against("n 5\nx 7 a 100 b 201\n").agree);
  EXPECT_FALSE(own.against("n 5\nx 7 a 102 b 200\n").agree);
}

}  // namespace
}  // namespace assay
