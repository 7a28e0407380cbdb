#include <gmock/gmock.h>

#include "compare/absorb.h"
#include "compare/comparing.h"

namespace assay::testing {
namespace {

TEST(FieldEntries, TheFirstThatAppliesReplacesThePolicysBoundsAndLines) {
  Policy policy = with_fields({{.match = R"(µ=(\S+))", .bounds = {.abs = 0.1}},
                               {.match = R"(=(\S+) end)", .bounds = {.abs = 50}}});
  policy.lines = {{"end", {.abs = 5}}};
  const auto agree = [&](const char* actual) {
    return compared("\xb5=1.0 b=1.0 c=1.0 end", actual, policy).agree;
  };
  EXPECT_TRUE(agree("\xb5=1.1 b=5.0 c=40.0 end"));
  EXPECT_FALSE(agree("\xb5=1.2 b=1.0 c=1.0 end"));
  EXPECT_FALSE(agree("\xb5=1.0 b=7.0 c=1.0 end"));
}

TEST(FieldEntries, InLimitsAnEntryToOneOutput) {
  const Policy policy = with_fields({{.in = "*.dat", .bounds = {.abs = 1}}});
  EXPECT_TRUE(compared("1.0", "1.5", policy, {.names = {"a.dat", "*.dat"}}).agree);
  EXPECT_FALSE(compared("1.0", "1.5", policy, {.names = {"stdout"}}).agree);
}

TEST(FieldEntries, ScaledGoesByTheLargestFiniteExpectedNumberOfEachField) {
  const Policy policy = with_fields({{.name = "*", .scaled = 1e-3}});
  const std::string expected = "u v\n0.0 0.0\ninf nan\n-1000.0 1.0\n";
  PipeSource left(expected);
  PipeSource right("u v\n0.9 0.0009\ninf nan\n-1000.0 1.0\n");
  EXPECT_TRUE(conclude({compare_output("out", left, right, {}, policy, {})}, policy).agree);
  EXPECT_FALSE(compared(expected, "u v\n1.1 0.0\ninf nan\n-1000.0 1.0\n", policy).agree);
  EXPECT_FALSE(compared(expected, "u v\n0.0 0.9\ninf nan\n-1000.0 1.0\n", policy).agree);
}

TEST(FieldEntries, AnySignNegatesAllOfAFieldOrNothing) {
  const Policy policy = with_fields({{.name = "*", .bounds = {.abs = 0.01}, .any_sign = true}});
  const std::string expected = "u v\n0.1 0.5\n0.0 0.5\n0.9 0.5\n";
  for (const size_t block : {4, 4096}) {
    EXPECT_TRUE(
        compared(expected, "u v\n-0.1 0.5\n0.0 0.5\n-0.901 0.5\n", policy, {}, {1, block}).agree);
    EXPECT_FALSE(
        compared(expected, "u v\n0.1 0.5\n0.0 0.5\n-0.9 0.5\n", policy, {}, {1, block}).agree);
    EXPECT_FALSE(
        compared(expected, "u v\n-0.1 0.5\n0.0 0.5\n0.9 0.5\n", policy, {}, {1, block}).agree);
  }
  const Reading raw = {.format = Format::kFloat64};
  EXPECT_TRUE(compared(packed<double>({1, 0, 2}), packed<double>({-1, 0, -2}), policy, raw).agree);
  EXPECT_FALSE(compared(packed<double>({1, 0, 2}), packed<double>({1, 0, -2}), policy, raw).agree);
}

TEST(Worst, IsThePairFurthestBeyondItsOwnBound) {
  const Policy policy =
      with_fields({{.name = "a", .bounds = {.abs = 1}}, {.name = "b", .bounds = {.abs = 0.01}}});
  const Comparison result = compared("a b\n1.0 1.0\n1.0 1.0\n", "a b\n5.0 1.0\n1.0 1.1\n", policy);
  EXPECT_EQ(result.first->field, "a");
  EXPECT_EQ(
      std::tuple(result.worst->field, result.worst->actual_line, result.worst->values->second),
      std::tuple("b", 3, "1.1"));
  EXPECT_EQ(result.fields.size(), 2);
  EXPECT_EQ(compared("1.0 1.0 1.0", "9.0 nan 2.0").worst->column, 5);
}

TEST(Absorbing, OffersNoRelThatOnlyNumbersNearZeroCallFor) {
  EXPECT_EQ(smallest_tolerance(compared("300.0 1e-17", "300.0 1.93e-17"))->rel, std::nullopt);
  EXPECT_EQ(smallest_tolerance(compared("300.0 1e-9", "300.0000000001 1.0001e-9"))->rel,
            std::nullopt);
  EXPECT_EQ(smallest_tolerance(compared("300.0 1e-17", "300.0003 1.000001e-17"))->rel, 1.1e-6);
}

TEST(Absorbing, ProposesBoundsFieldByField) {
  const auto fields = smallest_tolerance_by_field(
      compared("T err\n300.0 1e-17\nsum 2.0\n", "T err\n303.0 2e-17\nsum 2.2\n"));
  ASSERT_EQ(fields.size(), 3);
  EXPECT_EQ(std::tuple(fields[0].name, fields[0].tolerance.rel), std::tuple("", 0.11));
  EXPECT_EQ(std::tuple(fields[1].name, fields[1].tolerance.rel), std::tuple("T", 0.011));
  EXPECT_EQ(std::tuple(fields[2].tolerance.abs, fields[2].tolerance.rel),
            std::tuple(1.1e-17, std::nullopt));
}

TEST(FieldEntries, ScaledTakesNoSizeFromIntegersThatItDoesNotApplyTo) {
  Policy policy = with_fields({{.match = "(.*)", .scaled = 1e-3}});
  EXPECT_TRUE(compared("1001 0.01\n1002 0.02", "1001 0.01001\n1002 0.02", policy).agree);
  EXPECT_FALSE(compared("1001 0.01\n1002 0.02", "1001 0.9\n1002 0.02", policy).agree);
  policy.fields[0].integers = true;
  EXPECT_TRUE(compared("1001 0.01\n1002 0.02", "1001 0.9\n1002 0.02", policy).agree);
}

TEST(FieldEntries, ScaledTakesNoSizeFromAHugeNumberThatStandsAlone) {
  const auto allows_one = [](std::vector<double> values) {
    const std::string expected = packed(values);
    values.back() += 1;
    return compared(expected, packed(values), with_fields({{.name = "*", .scaled = 1e-9}}),
                    {.format = Format::kFloat64})
        .agree;
  };
  EXPECT_FALSE(allows_one({1e30, 12.5}));
  EXPECT_FALSE(allows_one({1e30, -1e30, 1e30, 0}));
  EXPECT_FALSE(allows_one({1e300, 1e30, 12.5}));
  EXPECT_TRUE(allows_one({2e30, 6e24, 12.5}));
  EXPECT_TRUE(allows_one({1e19, 12.5}));
}

}  // namespace
}  // namespace assay::testing
