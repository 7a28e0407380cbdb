#include "kernel/scores/feedback.h"

#include <algorithm>

#include "base/text.h"

namespace assay::kernel {
namespace {

constexpr size_t kMostQuoted = 3;

std::vector<std::string> failure_lines(const SolutionResult& solution,
                                       const std::vector<Workload>& workloads) {
  std::vector<std::string> lines;
  size_t failures = 0;
  for (size_t i = 0; i < solution.evaluations.size(); ++i) {
    const Evaluation& evaluation = solution.evaluations[i];
    if (evaluation.passed() || ++failures > kMostQuoted) continue;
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

}  // namespace

std::string feedback_of(const SolutionResult& solution, const std::vector<Workload>& workloads) {
  if (solution.not_run) return "not run: " + *solution.not_run;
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
  if (solution.on_gpu != solution.reference_on_gpu &&
      std::ranges::any_of(solution.evaluations, &Evaluation::passed)) {
    lines.push_back(fmt::format(
        "warning: the reference ran on the {}, so the speedup compares two devices; add {}",
        solution.on_gpu ? "CPU" : "GPU", solution.on_gpu ? "reference.cu" : "reference.cpp"));
  }
  return join(lines, "\n");
}

}  // namespace assay::kernel
