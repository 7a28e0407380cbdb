#include "kernel/judge/schedule.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "kernel/judge/input_values.h"

namespace assay::kernel {
namespace {

Workload copy_of_length(int64_t length) {
  return {.inputs = {{{"x", Dtype::kFloat32, {length}}}},
          .outputs = {{"out", Dtype::kFloat32, {length}}}};
}

TEST(KernelSchedule, ASmallWorkloadHasNewInputsInEachCall) {
  const std::vector<Call> calls = schedule_calls(copy_of_length(10), 1, {});
  EXPECT_EQ(std::ranges::count(calls, Call::Phase::kUsual, &Call::phase), 3);
  EXPECT_EQ(std::ranges::count(calls, Call::Phase::kWarmUp, &Call::phase), 10);
  EXPECT_EQ(std::ranges::count(calls, Call::Phase::kTimed, &Call::phase), 100);
  std::set<uint64_t> seeds;
  for (const Call& call : calls) {
    EXPECT_EQ(call.windows[0], 0);
    seeds.insert(call.draws[0].seed);
  }
  EXPECT_EQ(seeds.size(), calls.size());
}

TEST(KernelSchedule, NoTwoCallsSeeTheSameWindowOnALargeInput) {
  const std::vector<Call> calls = schedule_calls(copy_of_length(10'000'000), 1, {});
  std::set<uint64_t> windows;
  for (const Call& call : calls) windows.insert(call.windows[0]);
  EXPECT_EQ(windows.size(), calls.size());
  EXPECT_LT(*windows.rbegin(), kPoolSlack);
}

TEST(KernelSchedule, HardTrialsAreForRandomFloatsThatSayNothingOfTheirValues) {
  Workload workload = copy_of_length(1'000'000);
  const WorkloadInput plain = workload.inputs[0];
  workload.inputs.assign(6, plain);
  workload.inputs[0].tensor.name = "free";
  workload.inputs[1].range = Range{0, 1};
  workload.inputs[2].scales = {1};
  workload.inputs[3].fixed = true;
  workload.inputs[4].tensor.dtype = Dtype::kInt32;
  workload.inputs[5].origin = Origin::kScalar;
  std::vector<std::string> changes;
  for (const Call& call : schedule_calls(workload, 1, {.hard_trials = true})) {
    if (call.phase == Call::Phase::kHard) changes.push_back(call.change);
  }
  EXPECT_EQ(changes, (std::vector<std::string>{"free times 0.001", "free times 100",
                                               "free plus 100", "free minus 100"}));
}

TEST(KernelSchedule, FixedKeepsOnlyValuesFromAFileFromBeingScaled) {
  Workload workload = copy_of_length(10);
  workload.inputs[0].fixed = true;
  workload.inputs[0].scales = {100};
  const auto scaled = [&] {
    return std::ranges::count(schedule_calls(workload, 1, {}), "x times 100", &Call::change);
  };
  EXPECT_EQ(scaled(), 3);
  workload.inputs[0].origin = Origin::kSafetensors;
  EXPECT_EQ(scaled(), 0);
}

TEST(KernelValues, FloatsAreStandardizedWhateverTheThreads) {
  const auto draw = [](size_t threads) {
    std::vector<double> values(300'000);
    fill_random(Dtype::kFloat64, std::nullopt, {7},
                {reinterpret_cast<char*>(values.data()), 8 * values.size()}, threads);
    return values;
  };
  const std::vector<double> values = draw(1);
  EXPECT_TRUE(values == draw(3));
  double sum = 0;
  double squares = 0;
  for (const double value : values) {
    sum += value;
    squares += value * value;
  }
  EXPECT_NEAR(sum / values.size(), 0, 0.01);
  EXPECT_NEAR(squares / values.size(), 1, 0.01);
}

TEST(KernelValues, NarrowFloatsAreStandardizedAndNewForEachSeed) {
  constexpr size_t kCount = 100'001;
  for (const Dtype dtype : {Dtype::kFloat16, Dtype::kBfloat16}) {
    std::string one(2 * kCount, '\xff');
    std::string other = one;
    fill_random(dtype, std::nullopt, {7}, one, 1);
    fill_random(dtype, std::nullopt, {8, 10}, other, 1);
    double squares = 0;
    double scaled_squares = 0;
    double products = 0;
    for (size_t at = 0; at < one.size(); at += 2) {
      const double value = load_element(dtype, &one[at]);
      const double scaled = load_element(dtype, &other[at]);
      squares += value * value;
      scaled_squares += scaled * scaled;
      products += value * scaled;
    }
    EXPECT_NEAR(squares / kCount, 1, 0.03);
    EXPECT_NEAR(scaled_squares / kCount, 100, 3);
    EXPECT_NEAR(products / kCount, 0, 0.2);
  }
}

TEST(KernelValues, IntegersFillTheirRangeWithItsEnds) {
  std::string values(200, 0);
  fill_random(Dtype::kInt8, Range{3, 5}, {7}, values, 1);
  EXPECT_EQ(std::set<char>(values.begin(), values.end()), (std::set<char>{3, 4, 5}));
  fill_random(Dtype::kBool, std::nullopt, {7}, values, 1);
  EXPECT_EQ(std::set<char>(values.begin(), values.end()), (std::set<char>{0, 1}));
}

TEST(KernelWorkload, NamesElementsAndCountsWithoutOverflow) {
  EXPECT_EQ((Tensor{"out", Dtype::kInt8, {2, 3, 4}}.element_name(17)), "out[1, 1, 1]");
  EXPECT_EQ(bytes_within({1LL << 32, 1LL << 32}, 1, ~0ULL), std::nullopt);
  EXPECT_EQ(bytes_within({1LL << 40, 1LL << 40, 0}, 4, 10), 0);
}

}  // namespace
}  // namespace assay::kernel
