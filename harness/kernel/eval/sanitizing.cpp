#include "kernel/eval/sanitizing.h"

namespace assay::kernel {

void sanitize(const JudgeClient& judges, Job job, const std::vector<Suspect>& suspects) {
  job.solutions.clear();
  for (const Suspect& suspect : suspects) job.solutions.push_back(suspect.library);
  const Verdicts verdicts =
      job.sanitizer.empty()
          ? Verdicts{.trouble = Trouble{"it is neither on the PATH nor under CUDA_HOME"}}
          : judges.evaluate(job, [](const std::vector<Workload>&) {});
  for (size_t i = 0; i < suspects.size(); ++i) {
    SolutionResult& solution = *suspects[i].solution;
    if (verdicts.trouble) {
      solution.why_unsanitized = verdicts.trouble->cause;
      continue;
    }
    for (size_t workload = 0; workload < job.workloads.size(); ++workload) {
      const Evaluation& outcome = verdicts.evaluations[i][workload];
      if (!outcome.no_score.empty()) solution.why_unsanitized = outcome.no_score;
      if (outcome.passed()) continue;
      Evaluation& evaluation = solution.evaluations[workload];
      const bool upstream_correct = evaluation.upstream_correct;
      evaluation = outcome;
      evaluation.upstream_correct = upstream_correct;
    }
    solution.sanitized = solution.why_unsanitized.empty();
  }
}

}  // namespace assay::kernel
