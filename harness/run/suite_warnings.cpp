#include "run/suite_warnings.h"

#include <algorithm>

#include "base/text.h"
#include "execute/build_key.h"
#include "judge/compare_outputs.h"

namespace assay {

void SuiteWarnings::add(const Benchmark& benchmark, const BenchmarkJudge& judge) {
  for (const auto& [step, used] : judge.step_uses()) {
    if (is_own_step(*step, benchmark)) continue;
    const Warning warning = dead_step_warning(*step);
    SharedStep& shared = steps_[warning.message];
    shared = {warning, step->where.file == benchmark.file ? benchmark.rule : "",
              shared.is_used || used};
  }
  if (benchmark.rule == benchmark.name) return;
  for (const ModeJudge& judged : judge.modes()) {
    const Mode& mode = judged.mode();
    if (!mode.is_compared() || !judged.was_observed() || judged.seen(0).reference_failure) continue;
    Cases& cases = cases_[join({benchmark.rule, mode.name, build_key(benchmark, mode)}, "\n")];
    if (cases.differ) continue;
    Outputs outputs = declared_outputs(judged.captures().reference.outputs, mode.check);
    if (cases.mode == nullptr) {
      cases = {&mode, std::move(outputs)};
    } else if (!compare_outputs(cases.first, outputs, mode.check, Policy(), 1).agree) {
      cases = {.differ = true};
      continue;
    }
    cases.benchmarks.insert(benchmark.name);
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
  for (const auto& [key, cases] : cases_) {
    if (cases.benchmarks.size() < 2) continue;
    all.push_back({WarningKind::kSameOutput,
                   fmt::format("all {} cases of {} that share a build print the same; does "
                               "'run' use the variables of 'each'?",
                               cases.benchmarks.size(), key.substr(0, key.find('\n')))});
    for (Result& result : results) {
      if (result.mode == cases.mode->name && cases.benchmarks.contains(result.benchmark))
        result.warnings.push_back(all.back());
    }
  }
  return all;
}

}  // namespace assay
