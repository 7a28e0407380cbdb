#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>

#include "compare/rounding/model.h"

namespace assay {
namespace {

// A double from an array, and how far rounding up and down move it.
NumberInRuns moved_by(double value, double up, double down, uint64_t column = 0) {
  return {.nearest = {value},
          .up = RunValue{value + up},
          .down = RunValue{value + down},
          .zero = RunValue{value + down},
          .again = RunValue{value},
          .precision = DBL_MANT_DIG,
          .column = column};
}

NumberInRuns printed_to(int place, NumberInRuns number) {
  number.precision = 0;
  for (RunValue* run : {&number.nearest, &*number.up, &*number.down, &*number.zero, &*number.again})
    run->last_place = place;
  return number;
}

// Of the first, in an output that holds them all.
RoundingBound bound_among(const std::vector<NumberInRuns>& numbers, double factor = 10) {
  RoundingModel model(factor);
  for (const NumberInRuns& number : numbers) model.observe(number);
  return model.bound_for(numbers.front());
}

double width_among(const std::vector<NumberInRuns>& numbers) { return bound_among(numbers).above; }

TEST(RoundingModel, TheNoiseIsWhatUpAndDownDoNotShare) {
  EXPECT_NEAR(width_among({moved_by(1, 3e-9, -1e-9)}), 10e-9, 1e-14);
  EXPECT_NEAR(bound_among({moved_by(1, 3e-9, -1e-9)}, 50).below, 50e-9, 1e-14);
}

TEST(RoundingModel, AnEvenBiasCountsByItsSquareRootInUlps) {
  const double bias = 1024 * 1024 * DBL_EPSILON;
  EXPECT_DOUBLE_EQ(width_among({moved_by(1, bias, -bias)}), 10 * 1024 * DBL_EPSILON);
  EXPECT_DOUBLE_EQ(width_among({moved_by(1, 0, 0)}), 10 * DBL_EPSILON);
  NumberInRuns single = moved_by(1, 16 * FLT_EPSILON, -16 * FLT_EPSILON);
  single.precision = FLT_MANT_DIG;
  EXPECT_DOUBLE_EQ(width_among({single}), 10.0 * 4 * FLT_EPSILON);
}

TEST(RoundingModel, AnUnchangedRerunShowsNoiseToo) {
  NumberInRuns threaded = moved_by(1, 0, 0);
  threaded.again->value += 1e-12;
  EXPECT_NEAR(width_among({threaded}), 1e-11, 1e-14);
}

TEST(RoundingModel, ADirectionThatIsMissingOrJumpsLeavesTheOther) {
  EXPECT_NEAR(width_among({moved_by(1, 1e-5, -1e-12)}), 1e-11, 1e-14);
  NumberInRuns lone = moved_by(1, 0, -1e-12);
  lone.up.reset();
  EXPECT_NEAR(width_among({lone}), 1e-11, 1e-14);
  lone.down.reset();
  EXPECT_DOUBLE_EQ(width_among({lone}), 10 * DBL_EPSILON) << "towards zero alone shows no bias";
}

TEST(RoundingModel, NumbersShareNoiseOnlyInOneColumnAndOnePowerOfTen) {
  const NumberInRuns still = moved_by(2, 0, 0);
  EXPECT_NEAR(width_among({still, moved_by(9, 3e-9, -1e-9)}), 10e-9, 1e-13);
  EXPECT_LT(width_among({still, moved_by(11, 3e-9, -1e-9)}), 1e-14);
  EXPECT_LT(width_among({still, moved_by(9, 3e-9, -1e-9, 1)}), 1e-14);
}

TEST(RoundingModel, TheCeilingIsAThousandthOfTheColumn) {
  const RoundingBound capped = bound_among({moved_by(1, 3e-3, -1e-3), moved_by(-2, 0, 0)});
  EXPECT_DOUBLE_EQ(capped.above, 2e-3);
  EXPECT_FALSE(capped.is_uncertain);
  const RoundingBound chaotic = bound_among({moved_by(1, 0.5, 0.3), moved_by(2e7, 0, 0, 1)});
  EXPECT_DOUBLE_EQ(chaotic.above, 1e-3);
  EXPECT_TRUE(chaotic.is_uncertain);
}

TEST(RoundingModel, AColumnThatIsOnlyNoiseHasNoCeiling) {
  const NumberInRuns residual = moved_by(1e-15, 3e-15, 1e-15);
  EXPECT_NEAR(width_among({residual, moved_by(1.5, 0, 0, 1)}), 20e-15, 1e-20);
  EXPECT_TRUE(bound_among({residual}).is_uncertain);
  EXPECT_TRUE(bound_among({residual, moved_by(1e30, 0, 0, 1)}).is_uncertain) << "a sentinel";
  EXPECT_TRUE(bound_among({moved_by(0, 5, 3), moved_by(1.5, 0, 0, 1)}).is_uncertain)
      << "a zero that the directions make large";
  EXPECT_DOUBLE_EQ(width_among({moved_by(1e-15, 3e-17, 1e-17), moved_by(1.5, 0, 0, 1)}), 1e-18)
      << "small, but steady";
}

TEST(RoundingModel, NoiseMayBeLargerOnlyWhereSinglePrecisionIsSure) {
  const auto is_noise = [](const NumberInRuns& residual) {
    return !bound_among({residual, moved_by(1.5, 0, 0, 1)}).is_uncertain;
  };
  NumberInRuns residual = moved_by(0x1p-23, 0x1p-22, 0x1p-23);
  EXPECT_FALSE(is_noise(residual));
  EXPECT_FALSE(is_noise(printed_to(-12, residual))) << "%g";
  EXPECT_TRUE(is_noise(printed_to(-15, residual))) << "%.9g";
  residual.precision = FLT_MANT_DIG;
  EXPECT_TRUE(is_noise(residual));
}

TEST(RoundingModel, AFlippedDigitAddsOneUnitAndIsNotMultiplied) {
  const NumberInRuns flipped = printed_to(-2, moved_by(100.25, 0.01, 0));
  const NumberInRuns still = printed_to(-2, moved_by(200.5, 0, 0));
  EXPECT_NEAR(width_among({still, flipped}), 0.01, 0.001);
  EXPECT_FALSE(bound_among({printed_to(-2, moved_by(0.25, 0.01, 0))}).is_uncertain);
  EXPECT_LT(width_among({still}), 1e-12);
}

TEST(RoundingModel, ANumberThatPrintsShortHasTheDigitsOfItsColumn) {
  const NumberInRuns full = printed_to(-17, moved_by(1.0 / 3, 1e-16, -1e-16));
  EXPECT_LT(width_among({printed_to(-1, moved_by(0.5, 0, 0)), full}), 1e-14);
  EXPECT_LT(width_among(
                {printed_to(-16, moved_by(0, 0, 0)), printed_to(-46, moved_by(0, 1e-30, 0)), full}),
            1e-28)
      << "0.0000000000000000e+00";
}

TEST(RoundingModel, AnIntegerMayLieOnlyWhereItWasSeen) {
  NumberInRuns count = moved_by(40, 2, 0);
  count.is_integer = true;
  EXPECT_EQ(bound_among({count}).below, 0);
  EXPECT_EQ(bound_among({count}).above, 2);
}

TEST(RoundingModel, ANumberBeyondTheLastColumnIsJudgedAlone) {
  RoundingModel model(10);
  for (uint64_t column = 0; column < RoundingModel::kMostColumns; ++column)
    model.observe(moved_by(1, 0, 0, column));
  const NumberInRuns moving = moved_by(1, 3e-9, -1e-9, UINT64_MAX);
  const NumberInRuns still = moved_by(1, 0, 0, UINT64_MAX);
  for (const NumberInRuns& number : {moving, still}) model.observe(number);
  EXPECT_EQ(model.bound_for(moving).above, width_among({moving}));
  EXPECT_EQ(model.bound_for(still).above, width_among({still}));
}

}  // namespace
}  // namespace assay
