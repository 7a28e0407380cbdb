#include "timing/sampling.h"

#include <gtest/gtest.h>

#include "timing/slowdown_gate.h"

namespace assay {
namespace {

const Mode kTimedByItself = {.timer = Timer{"(x)"}};

// The kernels take as long on both sides. Injection adds a second to the program's own clocks.
Sample synchronizing_program(SampleRequest request, double candidate_seconds) {
  const double seconds = (request.reference ? 0.075 : candidate_seconds) + (request.inject ? 1 : 0);
  Sample sample = {seconds, TimerReading{1, seconds, 1e-6}};
  if (request.inject) {
    sample.gpu = GpuActivity{.kernels = {{"step", {1, 0.05}}}, .devices = {"NVIDIA H100"}};
  }
  return sample;
}

Measurement measure_on_gpu(const TakeSample& take, std::optional<double> gate = std::nullopt) {
  std::mt19937 coin(1);  // NOLINT(cert-msc51-cpp): the test must repeat
  return sample_pairs(kTimedByItself, {true, true, gate}, take, coin).value();
}

TEST(Sampling, ASlowerTimerIsSeenBesideEqualKernels) {
  const auto [timing, warnings] =
      measure_on_gpu([](SampleRequest request) { return synchronizing_program(request, 0.191); });
  EXPECT_EQ(timing.headline().metric, Metric::kGpu);
  EXPECT_EQ(timing.headline().estimate.change, Change::kSame);
  EXPECT_EQ(timing.candidate_gpu, "NVIDIA H100");
  for (const Metric& metric : {Metric::kReported, Metric::kWall}) {
    EXPECT_DOUBLE_EQ(timing.find(metric)->estimate.speedup, 0.075 / 0.191) << "without injection";
  }
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_EQ(warnings[0].kind, WarningKind::kMetricsDisagree);
  EXPECT_EQ(check_slowdown(timing, 5).value().status, kStatusFailed);
  EXPECT_FALSE(check_slowdown(timing, 200));
}

TEST(Sampling, ASlowerKernelBesideALongCopyFailsTheGate) {
  const auto take = [](SampleRequest request) {
    Sample sample = synchronizing_program(request, 0.075);
    if (sample.gpu) sample.gpu->copy_seconds = 10;
    if (sample.gpu && !request.reference) sample.gpu->kernels["step"].seconds *= 1.5;
    return sample;
  };
  const Timing timing = measure_on_gpu(take, 5).timing;
  EXPECT_EQ(timing.headline().estimate.change, Change::kSame);
  EXPECT_EQ(check_slowdown(timing, 5).value().reason,
            "more than 5% slower in its kernels, which --max-slowdown forbids");
  EXPECT_FALSE(check_slowdown(timing, 60));
}

TEST(Sampling, ATimerThatTurnsUnevenAfterTheCountedPairsIsSeen) {
  Mode mode = kTimedByItself;
  mode.timing.metric = Metric::kInstructions;
  size_t candidate_runs = 0;
  const auto take = [&](SampleRequest request) {
    Sample sample = {1, TimerReading{1, 1, 1e-6}};
    if (request.count) sample.usage.instructions = 1000;
    if (!request.count && !request.reference && ++candidate_runs == 4) sample.timer->matches = 2;
    return sample;
  };
  std::mt19937 coin(1);  // NOLINT(cert-msc51-cpp): the test must repeat
  const Timing timing = sample_pairs(mode, {.countable = true}, take, coin).value().timing;
  EXPECT_EQ(timing.headline().reference_samples.size(), 2);
  EXPECT_EQ(check_slowdown(timing, 5).value().status, kStatusTrouble);
}

TEST(Sampling, NoiseDoesNotHideASlowdownFarBeyondTheGate) {
  const auto status_at = [](double speedup) {
    const Estimate estimate = {.speedup = speedup, .low = speedup / 3, .high = speedup * 3};
    const Timing timing = {.metrics = {{.metric = Metric::kWall, .estimate = estimate}}};
    return check_slowdown(timing, 5).value_or(GateBreach{kStatusOk}).status;
  };
  EXPECT_EQ(status_at(1 / 1.15), kStatusOk);
  EXPECT_EQ(status_at(1 / 1.16), kStatusTrouble);
}

TEST(Sampling, AGateWaitsForANoisyTimer) {
  size_t runs = 0;
  const auto noisy = [&](SampleRequest request) {
    const bool counts = !request.reference && !request.inject;
    return synchronizing_program(request, counts && ++runs % 2 == 0 ? 0.12 : 0.075);
  };
  EXPECT_EQ(measure_on_gpu(noisy).timing.headline().reference_samples.size(), 5);
  EXPECT_TRUE(check_slowdown(measure_on_gpu(noisy, 5).timing, 5));
}

TEST(Sampling, RecordsLostInOneRunVoidTheGpusTimeAndTheGate) {
  size_t injected = 0;
  const auto [timing, warnings] = measure_on_gpu([&](SampleRequest request) {
    Sample sample = synchronizing_program(request, 0.075);
    if (request.inject && ++injected == 6) sample.gpu.reset();
    return sample;
  });
  EXPECT_EQ(timing.headline().metric, Metric::kReported);
  EXPECT_FALSE(timing.find(Metric::kGpu));
  EXPECT_EQ(warnings.at(0).kind, WarningKind::kUnmeasuredMetric);
  EXPECT_EQ(check_slowdown(timing, 5).value().status, kStatusTrouble);
}

TEST(Sampling, AGateWaitsWhileItsLimitIsInsideANarrowInterval) {
  size_t runs = 0;
  const auto take = [&](SampleRequest request) {
    if (request.reference) return Sample{1};
    return Sample{++runs == 2 ? 1.495 : 1.55};
  };
  std::mt19937 coin(1);  // NOLINT(cert-msc51-cpp): the test must repeat
  const Mode mode = {.timing = {.max_seconds = 1000}};
  EXPECT_TRUE(
      check_slowdown(sample_pairs(mode, {false, false, 50}, take, coin).value().timing, 50));
}

TEST(Sampling, AGateDoesNotTrustSumsOfUnequalLength) {
  const auto take = [](SampleRequest request) {
    return Sample{1, TimerReading{request.reference ? 1U : 2U, 100, 1e-6}};
  };
  std::mt19937 coin(1);  // NOLINT(cert-msc51-cpp): the test must repeat
  const auto [timing, warnings] =
      sample_pairs(kTimedByItself, {false, false, 5}, take, coin).value();
  EXPECT_EQ(check_slowdown(timing, 5).value().status, kStatusTrouble);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_EQ(warnings[0].kind, WarningKind::kUnevenTimer);
  EXPECT_TRUE(timing.unmeasured.empty());
}

}  // namespace
}  // namespace assay
