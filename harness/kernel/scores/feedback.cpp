#include "kernel/scores/feedback.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "kernel/scores/score.h"

namespace assay::kernel {
namespace {

constexpr size_t kMostQuoted = 3;

std::vector<std::string> failure_lines(const SolutionResult& solution,
                                       const std::vector<Workload>& workloads) {
  std::vector<std::string> lines;
  size_t failures = 0;
  for (size_t i = 0; i < solution.evaluations.size(); ++i) {
    const Evaluation& evaluation = solution.evaluations[i];
    if (!evaluation.failed() || ++failures > kMostQuoted) continue;
    const bool compiled = evaluation.status != Status::kCompileError;
    lines.push_back(fmt::format("{}{}: {}", name_of(evaluation.status),
                                compiled ? " on " + workloads[i].label() : "", evaluation.reason));
    if (failures == 1 && !evaluation.log.empty()) {
      lines.push_back("  | " + replace_all(evaluation.log, "\n", "\n  | "));
    }
    if (!compiled) return lines;
  }
  if (failures > kMostQuoted) {
    lines.push_back("and " + count_of(failures - kMostQuoted, "more failed workload"));
  }
  return lines;
}

// A remark on the workload whose host time is longest beside its device time, if it is over twice
// as long.
std::optional<std::string> host_time_remark(const SolutionResult& solution,
                                            const std::vector<Workload>& workloads) {
  std::optional<std::string> remark;
  double most = solution.is_scored_by_host ? INFINITY : 2;
  for (size_t i = 0; i < solution.evaluations.size(); ++i) {
    const Evaluation& evaluation = solution.evaluations[i];
    const Speed& host = evaluation.host_speed;
    if (!evaluation.passed() || !host || host.seconds <= most * evaluation.speed.seconds) continue;
    most = host.seconds / evaluation.speed.seconds;
    remark = fmt::format(
        "on {} a call takes {} on the host, of which only the GPU's {} are scored; the reference's "
        "takes {}",
        workloads[i].label(), format_seconds(host.seconds),
        format_seconds(evaluation.speed.seconds), format_seconds(host.reference_seconds));
  }
  return remark;
}

}  // namespace

std::vector<std::string> remarks_on(const SolutionResult& solution,
                                    const std::vector<Workload>& workloads) {
  std::vector<std::string> remarks;
  if (auto remark = host_time_remark(solution, workloads)) remarks.push_back(std::move(*remark));
  const auto unsanitized = std::ranges::find_if(
      solution.evaluations, [](auto& one) { return !one.why_unsanitized.empty(); });
  if (unsanitized != solution.evaluations.end())
    remarks.push_back("compute-sanitizer has not checked all of it: " +
                      unsanitized->why_unsanitized);
  if (only_calls_reference(solution))
    remarks.emplace_back("it only calls the operator that it stands for");
  if (solution.on_gpu != solution.reference_on_gpu &&
      std::ranges::any_of(solution.evaluations,
                          [](auto& one) { return one.passed() && one.speed; })) {
    remarks.push_back(fmt::format(
        "the reference ran on the {}, so the speedup compares two devices; add {}",
        solution.on_gpu ? "CPU" : "GPU", solution.on_gpu ? "reference.cu" : "reference.cpp"));
  }
  return remarks;
}

std::string accuracy_of(const Evaluation& evaluation) {
  if (evaluation.error_ratio >= 0) return describe_error_ratio(evaluation.error_ratio);
  return fmt::format("max abs {:.2g}, rel {:.2g}", evaluation.correctness.max_abs,
                     evaluation.correctness.max_rel);
}

std::string shown_name(const SolutionResult& solution, const KernelResult& kernel) {
  const bool shared =
      std::ranges::count(kernel.solutions, solution.name, &SolutionResult::name) > 1;
  return one_line(solution.name) + (shared ? fmt::format(" ({})", name_of(solution.language)) : "");
}

std::string feedback_of(const SolutionResult& solution, const std::vector<Workload>& workloads) {
  if (solution.not_run) return "not run: " + *solution.not_run;
  if (!solution.evaluations.empty() && !score_of(solution).correct) {
    return fmt::format("not judged: {} gives no score: {}", workloads.front().label(),
                       solution.evaluations.front().no_score);
  }
  std::vector<std::string> lines = failure_lines(solution, workloads);
  size_t warnings = 0;
  for (size_t i = 0; i < solution.evaluations.size(); ++i) {
    for (const std::string& warning : solution.evaluations[i].warnings) {
      if (++warnings > kMostQuoted) continue;
      lines.push_back(fmt::format("warning on {}: {}", workloads[i].label(), warning));
    }
  }
  if (warnings > kMostQuoted) {
    lines.push_back("and " + count_of(warnings - kMostQuoted, "more warning"));
  }
  for (const std::string& remark : remarks_on(solution, workloads))
    lines.push_back("warning: " + remark);
  return join(lines, "\n");
}

}  // namespace assay::kernel
