#include "kernel/scores/score.h"

#include <gtest/gtest.h>

#include "kernel/worker/gpu_time.h"
#include "model/run_status.h"

namespace assay::kernel {
namespace {

// A speedup of 0 stands for a failure.
SolutionResult with_speedups(const std::string& name, const std::vector<double>& speedups) {
  SolutionResult solution = {name};
  for (const double speedup : speedups) {
    solution.evaluations.push_back(
        {.status = speedup > 0 ? Status::kPassed : Status::kTimeout, .speed = {1, speedup}});
  }
  return solution;
}

TEST(KernelScore, IsTheGeometricMeanBehindAGate) {
  EXPECT_DOUBLE_EQ(score_of(with_speedups("", {2, 8})).score, 4);
  const Score failing = score_of(with_speedups("", {2, 0, 8, 0}));
  EXPECT_EQ(failing.correct, false);
  EXPECT_EQ(failing.pass_fraction, 0.5);
  EXPECT_DOUBLE_EQ(failing.speed->speedup, 4);
  EXPECT_EQ(failing.score, 0);
}

TEST(KernelScore, ASlowRightSolutionOutranksAFastWrongOne) {
  const std::vector<SolutionResult> solutions = {
      with_speedups("not run", {}), with_speedups("wrong", {0, 0}), with_speedups("half", {90, 0}),
      with_speedups("slow", {0.1, 0.1}), with_speedups("fast", {2, 2})};
  std::string order;
  for (const RankedSolution& one : ranked(solutions)) order += one.solution->name + ",";
  EXPECT_EQ(order, "fast,slow,half,wrong,not run,");
}

TEST(KernelScore, ThoseThatTieShareARankUnlessTheHostTellsThemApart) {
  const auto on_gpu = [](const std::string& name, double speedup, double host_speedup) {
    const Evaluation evaluation = {.status = Status::kPassed,
                                   .speed = {1, speedup, 1.03},
                                   .host_speed = {1, host_speedup, 1.1}};
    return SolutionResult{.name = name, .on_gpu = true, .evaluations = {evaluation}};
  };
  const std::vector<SolutionResult> solutions = {on_gpu("busy", 2.02, 0.02), on_gpu("twin", 2, 1),
                                                 on_gpu("other", 1.98, 1.4), on_gpu("slow", 1, 9)};
  std::string order;
  for (const RankedSolution& one : ranked(solutions))
    order += std::to_string(one.rank) + one.solution->name + " ";
  EXPECT_EQ(order, "1other 1twin 3busy 4slow ");
}

TEST(KernelScore, NothingRunIsNoPass) {
  const auto status = [](const std::vector<double>& speedups) {
    return exit_status({{.solutions = {with_speedups("", {}), with_speedups("", speedups)}}});
  };
  EXPECT_EQ(status({1}), 0);
  EXPECT_EQ(status({1, 0}), 1);
  EXPECT_EQ(status({}), 2);
}

TEST(KernelGpuTime, CountsAllStreamsOnceAndLongPausesButNotLaunches) {
  EXPECT_EQ(gpu_nanoseconds({}), 0);
  EXPECT_EQ(gpu_nanoseconds({{150, 400}, {100, 200}, {160, 170}}), 300);
  EXPECT_EQ(gpu_nanoseconds({{0, 100}, {5'000, 5'100}}), 200);
  EXPECT_EQ(gpu_nanoseconds({{0, 100}, {500'000, 500'100}}), 490'100);
}

}  // namespace
}  // namespace assay::kernel
