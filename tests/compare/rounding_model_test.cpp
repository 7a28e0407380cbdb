#include <gtest/gtest.h>

#include <cmath>

#include "compare/rounding/model.h"

namespace assay {
namespace {

RoundingBound bound_alone(const Rounded& number, double difference = 0) {
  RoundingModel model(100);
  model.observe(number);
  return model.bound_for(number, difference);
}

TEST(RoundingModel, TheFactorMultipliesOnlyWhatIsUneven) {
  EXPECT_NEAR(bound_alone({1, 1 + 1e-9, 1 - 1e-9, 1 - 1e-9}).above, 2e-9, 1e-13)
      << "a steady drift";
  EXPECT_NEAR(bound_alone({1, 1 + 3e-9, 1 - 1e-9, 1 - 1e-9}).above, 106e-9, 1e-13);
  EXPECT_NEAR(bound_alone({1.5, 1.501, 1.5, 1.5, 0.001}).above, 0.001, 1e-9) << "the last digit";
  EXPECT_LT(bound_alone({0.5, 0.5, 0.5, 0.5, 0.1}, 0.1).above, 1e-13) << "a number that is still";
}

TEST(RoundingModel, ACoarseErrorGetsAFifthOfTheFactor) {
  EXPECT_NEAR(bound_alone({1, 1 + 3e-6, 1 - 1e-6, 1 - 1e-6}).above, 26e-6, 1e-10);
}

TEST(RoundingModel, AWideSteadyDriftHidesNoLostElement) {
  EXPECT_LT(bound_alone({14944.37, 14947.47, 14941.29, 14941.29, 1e-4}).above, 1);
}

TEST(RoundingModel, ANumberThatTookAnotherPathIsUncertain) {
  for (const Rounded& jumped : {Rounded{2.853, 2.594, 2.853, 2.853, 1e-3},
                                Rounded{2.7, 2.6997, 2.7 - 1e-14, 2.7 - 1e-14}}) {
    RoundingModel model(100);
    model.observe(jumped);
    model.observe({2.5e9, 2.5e9, 2.5e9, 2.5e9, 1e8});
    EXPECT_TRUE(model.bound_for(jumped, 1e-3).is_uncertain) << jumped.nearest;
  }
}

TEST(RoundingModel, ADoubleDoesNotInheritTheErrorOfFloatsBesideIt) {
  const Rounded third = {1.0 / 3, 1.0 / 3 + 6e-17, 1.0 / 3, 1.0 / 3, 1e-17};
  RoundingModel model(100);
  for (int i = 0; i < 30; ++i) model.observe({1.5, 1.5000004, 1.4999999, 1.4999999, 1e-16});
  model.observe(third);
  EXPECT_LT(model.bound_for(third, 1e-8).above, 1e-11);
}

TEST(RoundingModel, AnIntegerMayLieOnlyWhereItWasSeen) {
  const RoundingBound moved = bound_alone({40, 42, 40, 41, 1, true});
  EXPECT_EQ(moved.below, 0);
  EXPECT_EQ(moved.above, 2);
  EXPECT_EQ(bound_alone({40, 40, 40, 40, 1, true}).above, 0);
}

TEST(RoundingModel, NoiseIsUncertainOnlyWhereItIsNotSmallBesideTheRest) {
  const Rounded noise = {1e-15, 4e-15, 2e-15, 0};
  EXPECT_TRUE(bound_alone(noise).is_uncertain);
  RoundingModel model(100);
  model.observe(noise);
  model.observe({1.5, 1.5, 1.5, 1.5});
  EXPECT_FALSE(model.bound_for(noise, 1e-15).is_uncertain);
}

TEST(RoundingModel, AFewLastDigitsMayFlipThatNoDirectionFlipped) {
  const Rounded still = {1.234567, 1.234567, 1.234567, 1.234567, 1e-6};
  RoundingModel model(100);
  for (int i = 0; i < 30; ++i) {
    model.observe(still);
    model.observe({1.234567, 1.234568, 1.234567, 1.234567, 1e-6});
  }
  EXPECT_LT(model.bound_for(still, 2e-6).above, 1e-6);
  for (int flip = 0; flip < 3; ++flip) EXPECT_GE(model.bound_for(still, 1e-6).above, 1e-6);
  EXPECT_LT(model.bound_for(still, 1e-6).above, 1e-6);
}

}  // namespace
}  // namespace assay
