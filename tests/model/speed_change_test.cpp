// The error rates of the search for steps, by seeded simulation.
#include "model/speed_change.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>

namespace assay {
namespace {

class Nights {
 public:
  // `within` is the noise of one run of one side, and `between` what all pairs of a night share.
  Nights(double within, double between) : within_(within), between_(between) {}

  // Five pairs, with Student's interval. A suspect is timed again, as in a run.
  void add(double reference, double candidate) {
    const double tonight = candidate * std::exp(between_ * normal_(random_));
    runs.push_back(measure(reference, tonight));
    const auto steps = speed_shifts(runs, 1);
    if (!steps.empty() && steps.back().run + 1 == runs.size())
      runs.back() = measure(reference, tonight);
  }

  bool fell(size_t results) const {
    const auto steps = speed_shifts(runs, results);
    return !steps.empty() && steps.back().run + 1 == runs.size() && steps.back().is_fall();
  }

  std::vector<PastResult> runs;

 private:
  PastResult measure(double reference, double candidate) {
    constexpr int kPairs = 5;
    constexpr double kStudent = 2.776;
    double sum = 0;
    double squares = 0;
    double own = 0;
    for (int pair = 0; pair < kPairs; ++pair) {
      const double noise = within_ * normal_(random_);
      const double ratio = noise - within_ * normal_(random_);
      own += noise / kPairs;
      sum += ratio;
      squares += ratio * ratio;
    }
    const double mean = sum / kPairs;
    const double width =
        std::exp(kStudent * std::sqrt((squares - sum * mean) / (kPairs * (kPairs - 1))));
    const double speedup = reference / candidate * std::exp(mean);
    return {.estimate = Estimate{speedup, speedup / width, speedup * width, Change::kInconclusive,
                                 reference * std::exp(own), reference * std::exp(own) / speedup}};
  }

  double within_;
  double between_;
  std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat
  std::normal_distribution<double> normal_;
};

TEST(SpeedChange, EqualSidesAreNewsInAtMostOneReportOfTenHoweverManyResultsItHas) {
  constexpr size_t kTrials = 4000;
  for (const auto& [between, nights] : {std::pair(0.0, 2), {0.0, 12}, {0.05, 12}}) {
    Nights past(0.05, between);
    std::map<size_t, std::pair<size_t, size_t>> alarms = {{1, {}}, {20, {}}, {400, {}}};
    for (size_t trial = 0; trial < kTrials; ++trial) {
      past.runs.clear();
      for (int night = 0; night < nights; ++night) past.add(1, 1);
      for (auto& [results, count] : alarms) {
        count.first += past.fell(results) ? 1 : 0;
        count.second += shared_slowdown(past.runs, results) ? 1 : 0;
      }
    }
    for (const auto& [results, count] : alarms) {
      EXPECT_LE(count.first * results, kTrials / 10) << between << " " << nights << " " << results;
      EXPECT_LE(count.second * results, kTrials / 10) << between << " " << nights << " " << results;
    }
  }
}

TEST(SpeedChange, AClearLossIsNewsOnceAndAtOnce) {
  Nights past(0.02, 0);
  size_t found = 0;
  size_t again = 0;
  for (int trial = 0; trial < 200; ++trial) {
    past.runs.clear();
    for (const double candidate : {1.0, 1.0, 1.0, 1.2}) past.add(1, candidate);
    found += past.fell(100) ? 1 : 0;
    past.add(1, 1.2);
    again += past.fell(100) ? 1 : 0;
  }
  EXPECT_GE(found, 190);
  EXPECT_EQ(again, 0);
}

TEST(SpeedChange, ACreepIsNewsByFivePercentAndNeverUnderTheThreshold) {
  for (const double rate : {1.008, 1.001}) {
    for (const double threshold : {1.0, 10.0}) {
      Nights past(0.002, 0);
      double loss = 1;
      for (int night = 0; night < 200 && !past.fell(1000); ++night) {
        past.add(1, loss = std::pow(rate, std::max(0, night - 3)));
        past.runs.back().threshold = threshold;
      }
      EXPECT_GT(loss, 1 + threshold / 100 - 0.003) << rate;
      EXPECT_LT(loss, 1.04 + threshold / 100) << rate;
    }
  }
}

TEST(SpeedChange, ATrendNamesItsLargestFalls) {
  Nights past(0.001, 0);
  for (int night = 0; night < 17; ++night) past.add(2, night < 3 ? 1 : 1.6 * std::pow(1.02, night));
  EXPECT_EQ(largest_falls(past.runs).front().run, 3);
}

TEST(SpeedChange, BothSidesSlowerIsNewsAtEachStepAndOnlyThen) {
  Nights past(0.01, 0);
  std::string told;
  for (const auto& [reference, candidate] :
       {std::pair(1, 1), {1, 1}, {1, 1}, {2, 2}, {2, 2}, {4, 4}, {4, 8}, {1, 1}}) {
    past.add(reference, candidate);
    told += shared_slowdown(past.runs, 1) ? "!" : ".";
  }
  EXPECT_EQ(told, "...!.!..");

  past.runs.clear();
  for (const double both : {1, 1, 2, 2, 2, 4}) past.add(both, both);
  EXPECT_TRUE(shared_slowdown(past.runs, 1)) << "an early step is no noise";
}

TEST(SpeedChange, AnotherMetricOrMachineIsAnotherSeries) {
  Nights past(0.001, 0);
  for (const double candidate : {1, 1, 2}) past.add(1, candidate);
  for (PastResult& run : past.runs) run.headline = "wall";
  ASSERT_TRUE(past.fell(1));
  past.runs.back().headline = "build wall";
  EXPECT_FALSE(past.fell(1));
  past.runs.back().headline = "wall";
  past.runs.back().hardware = "other";
  EXPECT_FALSE(past.fell(1));
}

}  // namespace
}  // namespace assay
