#include "base/json.h"
#include "kernel/scores/feedback.h"
#include "kernel/scores/score.h"
#include "kernel/scores/scores.h"
#include "kernel/scores/trace.h"

namespace assay::kernel {
namespace {

Json noise_json(double noise) { return noise > 0 ? Json(noise) : Json(); }

Json workload_json(const Workload& workload, const Evaluation& evaluation, double copy_bandwidth) {
  std::optional<double> gigabytes;
  std::optional<double> share;
  std::optional<double> teraflops;
  if (evaluation.passed()) {
    const double bandwidth = static_cast<double>(workload.bytes()) / evaluation.seconds;
    gigabytes = bandwidth / 1e9;
    if (copy_bandwidth > 0) share = bandwidth / copy_bandwidth;
    if (workload.flops > 0) teraflops = workload.flops / evaluation.seconds / 1e12;
  }
  return {{"uuid", workload.uuid},
          {"status", name_of(evaluation.status)},
          {"reason", evaluation.reason},
          {"warnings", evaluation.warnings},
          {"correctness", correctness_json(evaluation)},
          {"performance", performance_json(evaluation)},
          {"noise", noise_json(evaluation.noise)},
          {"gb_per_second", or_null(gigabytes)},
          {"share_of_copy", or_null(share)},
          {"tflop_per_second", or_null(teraflops)}};
}

Json solution_json(const KernelResult& kernel, const SolutionResult& solution) {
  const Score score = score_of(solution);
  Json workloads = Json::array();
  for (size_t i = 0; i < solution.evaluations.size(); ++i) {
    workloads.push_back(
        workload_json(kernel.workloads[i], solution.evaluations[i], solution.copy_bandwidth));
  }
  Json skipped = Json::array();
  for (const Workload& workload : kernel.skipped) {
    skipped.push_back({{"uuid", workload.uuid}, {"reason", "there is no " + *workload.absent}});
  }
  return {{"definition", kernel.definition},
          {"solution", solution.name},
          {"language", name_of(solution.language)},
          {"correct", or_null(score.correct)},
          {"pass_fraction", score.pass_fraction},
          {"speedup", or_null(score.speedup)},
          {"noise", noise_json(score.noise)},
          {"score", score.score},
          {"feedback", feedback_of(solution, kernel.workloads)},
          {"hardware", solution.not_run ? Json() : Json(solution.hardware)},
          {"copy_gb_per_second",
           solution.copy_bandwidth > 0 ? Json(solution.copy_bandwidth / 1e9) : Json()},
          {"seed", kernel.seed},
          {"workloads", workloads},
          {"skipped_workloads", skipped}};
}

}  // namespace

Json scores_json(const std::vector<KernelResult>& kernels) {
  Json solutions = Json::array();
  for (const KernelResult& kernel : kernels) {
    for (const SolutionResult* solution : ranked(kernel.solutions)) {
      solutions.push_back(solution_json(kernel, *solution));
    }
  }
  return {{"format", 1}, {"solutions", solutions}};
}

}  // namespace assay::kernel
