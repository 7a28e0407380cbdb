#include "run/suite_warnings.h"

#include <algorithm>

namespace assay {

void SuiteWarnings::note(const Warning& warning, const Location& where, const Benchmark& benchmark,
                         bool is_used) {
  Shared& shared = shared_[warning.message];
  shared = {warning, where.file == benchmark.file ? benchmark.rule : "", shared.is_used || is_used};
}

void SuiteWarnings::add_pins(const Benchmark& benchmark, const ModeJudge& mode) {
  for (size_t pairing = 0; pairing < mode.pairings(); ++pairing) {
    const Observation& seen = mode.seen(pairing);
    if (!seen.candidate || seen.skipped || mode.mode().is_supporting) continue;
    const bool cannot_tell = !mode.was_observed() || seen.error || seen.reference_failure;
    for (const Pin& pin : mode.mode().pins_for(*seen.candidate)) {
      if (!pin.any_case) continue;
      const std::string where = to_string(pin.where);
      const bool covers =
          seen.pin && to_string(seen.pin->where) == where && seen.pin->signature == pin.signature;
      note({WarningKind::kDeadPin,
            printable(
                fmt::format("{}: the pin '{}' covered nothing; if that bug is fixed, remove it",
                            where, one_line(pin.why))),
            where},
           pin.where, benchmark, covers || cannot_tell);
    }
  }
}

void SuiteWarnings::add(const Benchmark& benchmark, const BenchmarkJudge& judge) {
  for (const auto& [step, used] : judge.step_uses()) {
    if (!is_own_step(*step, benchmark))
      note(dead_step_warning(*step), step->where, benchmark, used);
  }
  for (const ModeJudge& mode : judge.modes()) add_pins(benchmark, mode);
}

std::vector<Warning> SuiteWarnings::apply(const Plan& plan, std::vector<Result>& results) const {
  std::vector<Warning> all;
  for (const auto& [message, step] : shared_) {
    const std::string group = step.rule.empty() ? "" : step.rule + "/";
    const bool is_pin = step.warning.kind == WarningKind::kDeadPin;
    const bool needs_all = !group.empty() || is_pin;
    // A shard has not seen the other benchmarks, nor has a run of only some of a rule's cases.
    if (step.is_used || plan.request.shard ||
        (needs_all && !plan.request.benchmarks.empty() &&
         std::ranges::count(plan.request.benchmarks, step.rule) == 0))
      continue;
    const auto first = std::ranges::find_if(results, [&](const Result& result) {
      return (result.benchmark + "/").starts_with(group) && (!result.steps.empty() || is_pin);
    });
    if (first != results.end()) first->warnings.push_back(all.emplace_back(step.warning));
  }
  return all;
}

}  // namespace assay
