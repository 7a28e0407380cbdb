#include "timing/samples.h"

#include <gtest/gtest.h>

#include "timing/timing_warnings.h"

namespace assay {
namespace {

Sample gpu_sample(std::map<std::string, KernelUse> kernels, double copy_seconds) {
  return {.wall = 9, .gpu = GpuActivity{std::nullopt, std::move(kernels), copy_seconds}};
}

std::vector<std::string> warning_kinds(const SamplePair& pair, const Mode& mode) {
  const std::vector pairs(5, pair);
  std::vector<std::string> kinds;
  for (const Warning& warning : timing_warnings(pairs, timing_of(pairs, mode, 0.05), mode))
    kinds.emplace_back(name_of(warning.kind));
  return kinds;
}

TEST(Samples, TheGpuTotalDoesNotDependOnMatchingNames) {
  const SamplePair pair = {
      gpu_sample({{"main$_omp_fn$0", {1, 3}}, {"shared", {2, 1, 32, 0}}}, 2),
      gpu_sample({{"__omp_offloading_main", {1, 0.5}}, {"shared", {2, 2, 24, 16}}}, 0.5)};
  const Timing timing = timing_of(std::vector(5, pair), {}, 0.05);
  EXPECT_EQ(timing.headline().metric, Metric::kGpu);
  EXPECT_DOUBLE_EQ(timing.headline().estimate.speedup, 2);
  EXPECT_EQ(timing.metrics.size(), 4) << "kernels and copies apart, and wall time";

  ASSERT_EQ(timing.kernels.size(), 3);
  EXPECT_FALSE(timing.kernels[0].candidate || timing.kernels[0].estimate);
  EXPECT_EQ(timing.kernels[1].name, "shared");
  EXPECT_EQ(timing.kernels[1].estimate->change, Change::kSlower);
  EXPECT_EQ(timing.kernels[1].candidate->local_bytes, 16);
  EXPECT_FALSE(timing.kernels[2].reference);
}

TEST(Samples, AKernelsSassIsCalledTheSameOnlyIfAllThatItMayCallIs) {
  const std::pair<std::set<KernelCode>, std::optional<bool>> rows[] = {
      {{{1, 2}}, false}, {{{3, 2}}, true}, {{{1, 3}}, std::nullopt}, {{}, std::nullopt}};
  for (const auto& [code, changed] : rows) {
    SamplePair pair = {gpu_sample({{"k", {1, 1}}}, 1), gpu_sample({{"k", {1, 1}}}, 1)};
    pair.reference.gpu->code["k"] = {{1, 2}};
    if (!code.empty()) pair.candidate.gpu->code["k"] = code;
    EXPECT_EQ(timing_of(std::vector(5, pair), {}, 0.05).kernels[0].sass_changed, changed);
  }
}

TEST(Samples, TheRulePicksTheHeadline) {
  SamplePair pair = {gpu_sample({{"k", {1, 2}}}, 6), gpu_sample({{"k", {1, 1}}}, 6)};
  pair.reference.gpu->first_ns = pair.candidate.gpu->first_ns = 1000;
  pair.reference.gpu->last_ns = 4000;
  pair.candidate.gpu->last_ns = 2000;
  const auto speedup = [&](const Metric& metric) {
    const Mode mode = {.timing = {.metric = metric}};
    return timing_of(std::vector(5, pair), mode, 0.05).headline().estimate.speedup;
  };
  EXPECT_DOUBLE_EQ(speedup(Metric::kGpuKernels), 2);
  EXPECT_DOUBLE_EQ(speedup(Metric::kGpu), 8.0 / 7);
  EXPECT_DOUBLE_EQ(speedup({"span"}), 3);
  EXPECT_DOUBLE_EQ(speedup(Metric::kWall), 1);
}

TEST(Samples, ACommaThatIsReadInTwoWaysGetsAWarning) {
  const SamplePair pair = {{1, TimerReading{1, 1900, 1, false, true}},
                           {1, TimerReading{1, 0.95, 0.001, true, false}}};
  EXPECT_EQ(warning_kinds(pair, {.timer = Timer{"(x)"}}), std::vector<std::string>{"uneven-timer"});
}

TEST(Samples, ATimerOfZeroGivesWayToWallTime) {
  const Mode mode = {.timer = Timer{"(x)", TimerUnit::kMilliseconds}};
  const SamplePair pair = {{2, TimerReading{1, 0, 0}}, {1, TimerReading{1, 5, 0.01}}};
  EXPECT_EQ(timing_of(std::vector(5, pair), mode, 0.05).headline().metric, Metric::kWall);
  EXPECT_EQ(warning_kinds(pair, mode), std::vector<std::string>{"zero-timer"});
}

TEST(Samples, RunsTooShortToTimeGetAWarning) {
  EXPECT_EQ(warning_kinds({{0.002}, {0.002}}, {}), std::vector<std::string>{"short-runs"});
  EXPECT_TRUE(warning_kinds({{0.2}, {0.2}}, {}).empty());
  const Sample coarse = {1, TimerReading{1, 0.03, 0.01}};
  EXPECT_EQ(warning_kinds({coarse, coarse}, {.timer = Timer{"(x)"}}),
            std::vector<std::string>{"short-runs"});
}

}  // namespace
}  // namespace assay
