#include <fmt/format.h>

#include "base/json.h"
#include "base/json_writing.h"
#include "kernel/scores/feedback.h"
#include "kernel/scores/score.h"
#include "kernel/scores/scores.h"
#include "kernel/scores/summary.h"
#include "kernel/scores/trace.h"

namespace assay::kernel {
namespace {

Json host_json(const Evaluation& evaluation) {
  if (!evaluation.passed() || !evaluation.host_speed) return nullptr;
  Json host = speed_json(evaluation.host_speed);
  host["noise"] = evaluation.host_speed.noise;
  return host;
}

Json workload_json(const Workload& workload, const Evaluation& evaluation, double copy_bandwidth) {
  std::optional<double> gigabytes;
  std::optional<double> share;
  std::optional<double> teraflops;
  const bool is_timed = evaluation.passed() && evaluation.speed;
  if (is_timed) {
    const double bandwidth = static_cast<double>(workload.bytes()) / evaluation.speed.seconds;
    gigabytes = bandwidth / 1e9;
    if (copy_bandwidth > 0) share = bandwidth / copy_bandwidth;
    if (workload.flops > 0) teraflops = workload.flops / evaluation.speed.seconds / 1e12;
  }
  return {{"uuid", workload.uuid},
          {"status", name_of(evaluation.status)},
          {"reason", evaluation.reason},
          {"warnings", evaluation.warnings},
          {"correctness", correctness_json(evaluation)},
          {"error_ratio", evaluation.error_ratio < 0 ? Json() : Json(evaluation.error_ratio)},
          {"why_unmeasured", text_or_null(evaluation.why_unmeasured)},
          {"performance", performance_json(evaluation)},
          {"noise", is_timed ? Json(evaluation.speed.noise) : Json()},
          {"host", host_json(evaluation)},
          {"kernels", evaluation.kernels},
          {"gb_per_second", or_null(gigabytes)},
          {"share_of_copy", or_null(share)},
          {"tflop_per_second", or_null(teraflops)}};
}

Json solution_json(const KernelResult& kernel, const RankedSolution& one) {
  const SolutionResult& solution = *one.solution;
  const Score& score = one.score;
  Json workloads = Json::array();
  Json skipped = Json::array();
  for (size_t i = 0; i < solution.evaluations.size(); ++i) {
    const Evaluation& evaluation = solution.evaluations[i];
    if (evaluation.no_score.empty()) {
      workloads.push_back(workload_json(kernel.workloads[i], evaluation, solution.copy_bandwidth));
    } else {
      skipped.push_back({{"uuid", kernel.workloads[i].uuid}, {"reason", evaluation.no_score}});
    }
  }
  for (const auto& [uuid, reason] : kernel.refusals)
    skipped.push_back({{"uuid", uuid}, {"reason", reason}});
  for (const Workload& workload : kernel.skipped) {
    skipped.push_back({{"uuid", workload.uuid}, {"reason", "there is no " + *workload.absent}});
  }
  return {{"definition", kernel.definition},
          {"solution", solution.name},
          {"language", name_of(solution.language)},
          {"correct", or_null(score.correct)},
          {"upstream_correct", or_null(upstream_verdict(kernel, solution))},
          {"sanitized", or_null(was_sanitized(solution))},
          {"calls_reference", only_calls_reference(solution)},
          {"pass_fraction", score.pass_fraction},
          {"speedup", score.speed ? Json(score.speed->speedup) : Json()},
          {"noise", score.speed ? Json(score.speed->noise) : Json()},
          {"host_speedup", score.host_speed ? Json(score.host_speed->speedup) : Json()},
          {"score", score.correct == true && !score.speed ? Json() : Json(score.score)},
          {"rank", one.rank > 0 ? Json(one.rank) : Json()},
          {"feedback", feedback_of(solution, kernel.workloads)},
          {"hardware", solution.not_run ? Json() : Json(solution.hardware)},
          {"copy_gb_per_second",
           solution.copy_bandwidth > 0 ? Json(solution.copy_bandwidth / 1e9) : Json()},
          {"seed", kernel.seed},
          {"workloads", workloads},
          {"skipped_workloads", skipped}};
}

Json summary_json(const std::vector<KernelResult>& kernels) {
  const UnitSummary summary = summary_of(kernels);
  Json fast_p;
  for (const auto& [p, share] : summary.fast_p) fast_p[fmt::format("{:g}", p)] = share;
  return {{"units", summary.units},
          {"correct", summary.correct},
          {"not_judged", summary.not_judged},
          {"geomean", or_null(summary.geomean)},
          {"fast_p", fast_p}};
}

}  // namespace

Json scores_json(const std::vector<KernelResult>& kernels) {
  Json solutions = Json::array();
  for (const KernelResult& kernel : kernels) {
    for (const RankedSolution& one : ranked(kernel.solutions)) {
      solutions.push_back(solution_json(kernel, one));
    }
  }
  return {{"format", 1}, {"solutions", solutions}, {"summary", summary_json(kernels)}};
}

}  // namespace assay::kernel
