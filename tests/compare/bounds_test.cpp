#include "compare/comparing.h"

namespace assay::testing {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

void expect_pairs(bool agree, const Policy& policy, const Pairs& pairs) {
  for (const auto& [expected, actual] : pairs) {
    EXPECT_EQ(compared(expected, actual, policy).agree, agree) << expected << " against " << actual;
  }
}

TEST(Bounds, IncludeTheirEndsAsWrittenInDecimal) {
  expect_pairs(true, tolerance(0.1),
               {{"1.0", "1.1"}, {"0.3", "0.2"}, {"0.0", "-0.1"}, {"1", "1.1"}});
  expect_pairs(false, tolerance(0.1), {{"1.0", "1.1000001"}, {"1.0", "1.10000000000000000000001"}});
  expect_pairs(true, tolerance(0.1, 0.01), {{"10.0", "10.2"}, {"-10.0", "-9.8"}});
  expect_pairs(false, tolerance(0.1, 0.01), {{"10.0", "10.2000000000001"}});
}

TEST(Bounds, AreRelativeToTheExpectedValue) {
  expect_pairs(true, tolerance(0, 0.5), {{"100.0", "50.0"}});
  expect_pairs(false, tolerance(0, 0.5), {{"50.0", "100.0"}, {"0.0", "1e-300"}, {"1.0", "-1.0"}});
}

TEST(Bounds, OfZeroAcceptOnlyEqualValues) {
  expect_pairs(true, tolerance(0),
               {{"-0.0", "0.0"},
                {"-0", "0"},
                {"1.50", "15e-1"},
                {"007", "7"},
                {"2", "2.0"},
                {"0x1.8p3", "12"},
                {"nan", "-nan"},
                {"inf", "+Infinity"}});
  expect_pairs(false, tolerance(0), {{"0.1", "0.10000000000000000001"}, {"5e-324", "4e-324"}});
}

TEST(Bounds, NeverExcuseNanInfinityIntegersOrWords) {
  const std::string huge(400, '9');
  expect_pairs(false, tolerance(1e308, 1e308),
               {{"1.0", "nan"},
                {"nan", "1.0"},
                {"inf", "-inf"},
                {"inf", "1e308"},
                {"1.0", "inf"},
                {"nan", "inf"},
                {"100000", "100001"},
                {"9007199254740993", "9007199254740992"},
                {huge + "1", huge + "2"},
                {huge, "inf"},
                {"1e999", "2e999"},
                {"12.5ms", "12.5us"},
                {"1.0,2.0", "1.0;2.0"},
                {"a b", "ab"}});
}

TEST(Bounds, HoldWhereTheDistanceOverflowsADouble) {
  expect_pairs(false, tolerance(1e308, 0.5), {{"1.7e308", "-1.7e308"}});
  expect_pairs(true, tolerance(0, 2), {{"1.7e308", "-1.7e308"}});
}

TEST(Bounds, ApplyToIntegersOfAnyLengthWhenAsked) {
  Policy policy = tolerance(1);
  policy.integers = true;
  const std::string huge(400, '9');
  expect_pairs(true, policy, {{"200", "201"}, {huge + "1", huge + "2"}});
  expect_pairs(
      false, policy,
      {{"200", "202"}, {huge + "1", huge + "3"}, {"90071992547409920", "90071992547409922"}});
}

TEST(Bounds, LastDigitIsOneUnitOfTheFinerLiteralIfThatHasDecimals) {
  Policy policy = tolerance(0);
  policy.last_digit = true;
  expect_pairs(true, policy,
               {{"0.30000", "0.30001"},
                {"9.99e+05", "9.98e+05"},
                {"1.5", "1.49999"},
                {"1.00000000000000000001", "1.00000000000000000002"}});
  expect_pairs(false, policy,
               {{"0.30000", "0.30002"},
                {"1.5", "1.40001"},
                {"7", "8"},
                {"0.", "1."},
                {"1e-05", "2e-05"},
                {"1.0e5", "100001"},
                {"0.0e999", "5.0"},
                {"1.00000000000000000001", "1.00000000000000000003"}});
}

TEST(Bounds, TheFirstMatchingLineEntryReplacesThem) {
  Policy policy = tolerance(0, 1e-3);
  policy.lines = {{"^residual", {.abs = 1e-9}}, {"res", {.abs = 100}}};
  expect_pairs(true, policy, {{"residual 1e-12", "residual 7e-11"}, {"res 1.0", "res 9.0"}});
  expect_pairs(false, policy,
               {{"residual 1000.0", "residual 1000.0001"}, {"sum 1e-12", "sum 7e-11"}});
}

TEST(Bounds, MaxDifferingCountsUnequalValuesAndIncludesItsEnd) {
  const auto column = [](int moved) {
    std::string text;
    for (int row = 0; row < 1000; ++row) text += row < moved ? "1.5\n" : "1.00\n";
    return text;
  };
  for (const DifferingLimit limit : {DifferingLimit{7, false}, DifferingLimit{0.7, true}}) {
    Policy policy = tolerance(1);
    policy.max_differing = limit;
    const std::string expected = replace_all(column(0), "1.00", "1.0");
    EXPECT_TRUE(compared(expected, column(7), policy).agree);
    const Comparison beyond = compared(expected, column(8), policy);
    EXPECT_FALSE(beyond.agree);
    EXPECT_EQ(beyond.numbers.failing, 8);
    EXPECT_THAT(beyond.note, ::testing::HasSubstr("max_differing"));
  }
}

TEST(Bounds, MaxDifferingIsDilutedNeitherByWordsNorByOtherOutputs) {
  Policy policy = tolerance(1);
  policy.max_differing = {10, true};
  const std::string words = replace_all(std::string(100, 'x'), "x", "word ");
  EXPECT_FALSE(compared(words + "1.0 2.0", words + "1.5 2.0", policy).agree);
  const std::string zeros(8000, '\0');
  for (const Format format : {Format::kBytes, Format::kFloat64}) {
    EXPECT_FALSE(conclude({findings_of("1.0", "1.5", policy),
                           findings_of(zeros, zeros, policy, {.format = format})},
                          policy)
                     .agree);
  }
}

TEST(Bounds, ARefusalOfTwoIntegersNamesTheKey) {
  EXPECT_THAT(compared("n 100", "n 101", tolerance(5)).note,
              ::testing::HasSubstr("integers: true"));
  EXPECT_EQ(compared("n 100.0", "n 111.0", tolerance(5)).note, "");
}

TEST(Bounds, ApplyToFortranExponentsAndImaginaryPartsExactly) {
  expect_pairs(true, tolerance(0.1), {{"1 - 1.0 i", "1 - 1.1 i"}, {"1 + 0.05 i", "1 - 0.05 i"}});
  expect_pairs(false, tolerance(0.1), {{"1 + 2.0 i", "1 - 2.0 i"}, {"0.1000+101", "0.1004+101"}});
  expect_pairs(true, tolerance(1e-101), {{"1.0000-100", "1.1000-100"}});
  expect_pairs(false, tolerance(1e-101), {{"1.0000-100", "1.1001-100"}});
}

TEST(Bounds, NeverExcuseWhatADecimalCommaWouldMakeAnotherNumber) {
  Policy policy = tolerance(1e9);
  policy.integers = true;
  expect_pairs(false, policy,
               {{"3,05", "3,5"}, {"-0,5", "0,5"}, {"3,05e-3", "3,5e-3"}, {"2,0E+03", "2,0E+04"}});
  expect_pairs(true, policy, {{"1,99,3", "1,100,3"}, {"-0,5.5", "0,5.5"}, {"1,0", "1,1e-17"}});
}

TEST(Bounds, DoNotApplyToALineWithANul) {
  using namespace std::string_literals;
  const Comparison result = compared("\0 1.5"s, "\0\t1.5"s, tolerance(1));
  EXPECT_EQ(result.difference, Difference::kText);
  EXPECT_THAT(result.note, ::testing::HasSubstr("float64"));
}

TEST(Bounds, SortedRowsStayPaired) {
  const Reading sorted = {.steps = {{StepKind::kSort}}};
  EXPECT_TRUE(compared("1e-17 2.0\n0.5 3.0\n 45.5\n450.0\n",
                       "449.9999999999\n0.5 3.0\n-1e-17 2.0\n45.5\n", tolerance(1e-9), sorted)
                  .agree);
}

TEST(Bounds, HoldForEveryNumberOfALineThatIsLongerThanABatch) {
  const std::string ones = replace_all(std::string(700, 'x'), "x", "1.0 ");
  const std::string moved = replace_all(ones, "1.0", "1.1");
  for (const std::string odd : {"1.15 ", "1.3 "}) {
    const Comparison result =
        compared("1.0\n" + ones + "1.0 " + ones, "1.1\n" + moved + odd + moved, tolerance(0.2));
    EXPECT_EQ(result.numbers.differing, 1402);
    EXPECT_EQ(result.numbers.failing, odd == "1.3 ");
    EXPECT_EQ(result.worst->column, 2801);
  }
}

}  // namespace
}  // namespace assay::testing
