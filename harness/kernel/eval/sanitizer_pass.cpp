#include "kernel/eval/sanitizer_pass.h"

#include <map>
#include <set>

namespace assay::kernel {
namespace {

// The workloads of the units for which the solution is right, or none if it runs on the CPU. All
// the workloads of a definition are one unit.
std::vector<size_t> workloads_to_sanitize(const Job& job, const SolutionResult& solution) {
  std::set<size_t> wrong;
  for (size_t i = 0; i < solution.evaluations.size(); ++i) {
    if (solution.evaluations[i].failed()) wrong.insert(job.workloads[i].unit);
  }
  std::vector<size_t> workloads;
  for (size_t i = 0; i < solution.evaluations.size() && solution.on_gpu; ++i) {
    if (solution.evaluations[i].passed() && !wrong.contains(job.workloads[i].unit))
      workloads.push_back(i);
  }
  return workloads;
}

void take_outcome(const Evaluation& outcome, Evaluation& evaluation) {
  evaluation.why_unsanitized = outcome.no_score;
  evaluation.sanitized = outcome.no_score.empty();
  if (outcome.passed()) return;
  evaluation.status = outcome.status;
  evaluation.reason = outcome.reason;
}

}  // namespace

void sanitize(const JudgeClient& judges, const Job& job,
              const std::vector<SolutionResult*>& solutions, bool is_wanted) {
  std::map<std::vector<size_t>, std::vector<size_t>> solutions_by_workloads;
  for (size_t i = 0; i < solutions.size(); ++i)
    solutions_by_workloads[workloads_to_sanitize(job, *solutions[i])].push_back(i);
  solutions_by_workloads.erase(std::vector<size_t>());
  for (const auto& [workloads, suspects] : solutions_by_workloads) {
    Job part = job;
    part.solutions.clear();
    part.workloads.clear();
    for (const size_t i : suspects) part.solutions.push_back(job.solutions[i]);
    for (const size_t i : workloads) part.workloads.push_back(job.workloads[i]);
    JobResult job_result = {
        .trouble = Trouble{is_wanted ? "it is neither on the PATH nor under CUDA_HOME" : ""}};
    if (is_wanted && !job.sanitizer.empty())
      job_result = judges.evaluate(part, [](const std::vector<Workload>&) {});
    for (size_t i = 0; i < suspects.size(); ++i) {
      for (size_t at = 0; at < workloads.size(); ++at) {
        Evaluation& evaluation = solutions[suspects[i]]->evaluations[workloads[at]];
        evaluation.sanitized = false;
        if (job_result.trouble) {
          evaluation.why_unsanitized = job_result.trouble->cause;
        } else {
          take_outcome(job_result.evaluations[i][at], evaluation);
        }
      }
    }
  }
}

}  // namespace assay::kernel
