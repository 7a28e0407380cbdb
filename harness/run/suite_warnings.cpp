#include "run/suite_warnings.h"

#include <algorithm>

namespace assay {

void SuiteWarnings::add(const Benchmark& benchmark, const BenchmarkJudge& judge) {
  for (const auto& [step, used] : judge.step_uses()) {
    if (is_own_step(*step, benchmark)) continue;
    const Warning warning = dead_step_warning(*step);
    SharedStep& shared = steps_[warning.message];
    shared = {warning, step->where.file == benchmark.file ? benchmark.rule : "",
              shared.is_used || used};
  }
}

std::vector<Warning> SuiteWarnings::apply(const Plan& plan, std::vector<Result>& results) const {
  std::vector<Warning> all;
  for (const auto& [message, step] : steps_) {
    const std::string group = step.rule.empty() ? "" : step.rule + "/";
    // A shard has not seen the other benchmarks, nor has a run of only some of a rule's cases.
    if (step.is_used || plan.request.shard ||
        (!group.empty() && !plan.request.benchmarks.empty() &&
         std::ranges::count(plan.request.benchmarks, step.rule) == 0))
      continue;
    const auto first = std::ranges::find_if(results, [&](const Result& result) {
      return !result.steps.empty() && result.benchmark.starts_with(group);
    });
    if (first != results.end()) first->warnings.push_back(all.emplace_back(step.warning));
  }
  return all;
}

}  // namespace assay
