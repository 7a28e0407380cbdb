#include "timing/speedup.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

#include "timing/sampling.h"

namespace assay {
namespace {

using Noise = std::function<double(std::mt19937&)>;

double normal_noise(std::mt19937& random) { return std::normal_distribution<>(1, 0.05)(random); }

double skewed_noise(std::mt19937& random) {
  return 1 + std::exponential_distribution<>(1 / 0.05)(random);
}

double noise_with_outliers(std::mt19937& random) {
  return normal_noise(random) * (std::bernoulli_distribution(0.05)(random) ? 3 : 1);
}

Estimate simulate(double truth, const Noise& noise, const TimingSpec& limits,
                  std::mt19937& random) {
  const auto take = [&](SampleRequest request) {
    return Sample{(request.reference ? truth : 1) * noise(random)};
  };
  return sample_pairs({.timing = limits}, {}, take, random).value().timing.headline().estimate;
}

struct Rates {
  double covered = 0;
  double alarms = 0;
};

Rates rates_of(double truth, const Noise& noise, const TimingSpec& limits = {}) {
  constexpr int kExperiments = 2000;
  std::mt19937 random(7);
  Rates rates;
  for (int i = 0; i < kExperiments; ++i) {
    const Estimate estimate = simulate(truth, noise, limits, random);
    rates.covered += (estimate.low <= truth && truth <= estimate.high) / double{kExperiments};
    rates.alarms += (estimate.change == Change::kFaster || estimate.change == Change::kSlower) /
                    double{kExperiments};
  }
  return rates;
}

class UnderNoise : public testing::TestWithParam<Noise> {};
INSTANTIATE_TEST_SUITE_P(Speedup, UnderNoise,
                         testing::Values(normal_noise, skewed_noise, noise_with_outliers));

TEST_P(UnderNoise, EqualSidesRarelyRaiseAnAlarm) {
  const Rates rates = rates_of(1, GetParam());
  RecordProperty("alarms", std::to_string(rates.alarms));
  RecordProperty("covered", std::to_string(rates.covered));
  EXPECT_LE(rates.alarms, 0.07);
  EXPECT_GE(rates.covered, 0.93);
}

TEST_P(UnderNoise, TheIntervalCoversTheTruthAlthoughSamplingStopsEarly) {
  const Rates rates = rates_of(1.5, GetParam());
  RecordProperty("covered", std::to_string(rates.covered));
  EXPECT_GE(rates.covered, 0.93);
  EXPECT_GE(rates.alarms, 0.99);
}

TEST_P(UnderNoise, TheIntervalHoldsWithFewRunsToo) {
  EXPECT_GE(rates_of(1.1, GetParam(), {.min_runs = 5, .max_runs = 5}).covered, 0.93);
  EXPECT_GE(rates_of(1.1, GetParam(), {.min_runs = 10, .max_runs = 10}).covered, 0.93);
}

Estimate of_constants(double reference, double candidate, Quantity quantity = Quantity::kSeconds) {
  return estimate_speedup(std::vector(5, reference), std::vector(5, candidate), quantity, 0.05, 1);
}

TEST(Speedup, AChangeMustBeBeyondTheThreshold) {
  EXPECT_EQ(of_constants(100, 50).change, Change::kFaster);
  EXPECT_EQ(of_constants(100, 102).change, Change::kSlower);
  EXPECT_EQ(of_constants(100, 100.5).change, Change::kSame);
}

TEST(Speedup, MoreOfARateIsFaster) {
  EXPECT_DOUBLE_EQ(of_constants(1000, 3000, Quantity::kRate).speedup, 3);
}

TEST(Speedup, OneDisturbedRunDoesNotMoveTheEstimate) {
  const std::vector<double> reference = {100, 101, 99, 100, 102, 98, 100, 101, 99, 900};
  const Estimate estimate =
      estimate_speedup(reference, std::vector(10, 100.0), Quantity::kSeconds, 0.05, 1);
  EXPECT_NEAR(estimate.speedup, 1, 0.005);
}

TEST(Speedup, TiesInTheMiddleAreNotCertainty) {
  const std::vector<double> coarse = {10, 10, 10, 10, 10, 10, 10, 10, 11, 9};
  const Estimate estimate =
      estimate_speedup(coarse, std::vector(10, 10.0), Quantity::kSeconds, 0.05, 1);
  EXPECT_EQ(estimate.change, Change::kInconclusive);
}

TEST(Speedup, ASlowdownIsSureOnlyIfTheWholeIntervalIsWorse) {
  EXPECT_TRUE(is_surely_slower_than(of_constants(100, 110), 5));
  EXPECT_FALSE(is_surely_slower_than(of_constants(100, 110), 10));
  EXPECT_FALSE(is_surely_slower_than({.speedup = 0.8, .low = 0.6, .high = 0.99}, 5));
}

TEST(StoppingRule, TheTimeLimitYieldsToMinRuns) {
  const StoppingRule stopping({.min_runs = 5, .max_runs = 50, .max_seconds = 1});
  EXPECT_FALSE(stopping.must_stop(4, 100));
  EXPECT_TRUE(stopping.must_stop(5, 100));
  EXPECT_FALSE(stopping.must_stop(49, 0));
  EXPECT_TRUE(stopping.must_stop(50, 0));
}

}  // namespace
}  // namespace assay
