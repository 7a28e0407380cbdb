#include "run/benchmark_judge.h"

#include <algorithm>

#include "run/advice.h"

namespace assay {

BenchmarkJudge::BenchmarkJudge(const Plan& plan, const Benchmark& benchmark)
    : plan_(plan), benchmark_(benchmark) {
  for (const Mode& mode : benchmark.modes) modes_.emplace_back(plan, benchmark, mode);
}

Observation BenchmarkJudge::seen(const ModeJudge& mode, size_t slot) const {
  Observation observation = mode.seen(slot);
  if (observation.compared || observation.skipped) return observation;
  bool any_compared = false;
  for (const ModeJudge& other : modes_) {
    const Verdict verdict = classify(other.seen(slot));
    if (!other.mode().is_compared() || verdict == Verdict::kSkipped) continue;
    any_compared = true;
    if (!assay::allows_timing(verdict)) {
      observation.skipped = fmt::format("not timed, because the mode '{}' ended {}",
                                        other.mode().name, name_of(verdict));
    }
  }
  if (!any_compared)
    observation.hidden = "no mode that compares a result ran, so a time would mean nothing";
  return observation;
}

bool BenchmarkJudge::wants(const ModeJudge& mode, size_t slot) const {
  return !plan_.skip_reason(mode.mode(), slot) &&
         (mode.mode().is_compared() || allows_timing(slot));
}

bool BenchmarkJudge::allows_timing(size_t slot) const {
  bool any_compared = false;
  for (const ModeJudge& mode : modes_) {
    if (!mode.mode().is_compared() || mode.seen(slot).skipped) continue;
    if (!mode.was_observed() || !assay::allows_timing(classify(mode.seen(slot)))) return false;
    any_compared = true;
  }
  return any_compared;
}

std::vector<std::pair<const Step*, bool>> BenchmarkJudge::step_uses() const {
  std::vector<std::pair<const Step*, bool>> uses;
  for (const ModeJudge& mode : modes_) {
    if (!mode.was_observed()) continue;
    const auto touched = mode.lines_touched();
    if (!touched) return {};
    for (size_t i = 0; i < touched->size(); ++i) {
      const Step& step = mode.mode().normalize[i];
      auto use =
          std::ranges::find_if(uses, [&](const auto& known) { return *known.first == step; });
      if (use == uses.end()) use = uses.insert(use, {&step, false});
      use->second = use->second || (*touched)[i] > 0;
    }
  }
  return uses;
}

std::vector<Result> BenchmarkJudge::results() const {
  const auto uses = step_uses();
  std::vector<Result> all;
  for (const ModeJudge& mode : modes_) {
    for (size_t slot = 0; slot < plan_.slots(); ++slot) {
      Result result = mode.result(slot, seen(mode, slot));
      // The timed runs of another mode or candidate may have gone wrong after these.
      if (!allows_timing(slot) || !assay::allows_timing(result.verdict)) result.timing.reset();
      for (const auto& [step, used] : uses) {
        // One in `defaults` may be meant for other benchmarks, so the run as a whole judges it.
        const bool is_own = step->where.file == benchmark_.file &&
                            std::ranges::count(mode.mode().normalize, *step) > 0;
        if (!used && is_own && !result.steps.empty())
          result.warnings.push_back(dead_step_warning(*step));
      }
      add_advice(result, {plan_, benchmark_, mode.mode(),
                          mode.was_observed() ? &mode.captures() : nullptr});
      apply_gates(result, plan_.request.gates);
      all.push_back(std::move(result));
    }
  }
  return all;
}

Warning dead_step_warning(const Step& step) {
  return {"dead-step",
          printable(fmt::format("{}: {} touched nothing; fix its pattern, or remove it",
                                to_string(step.where), describe(step)))};
}

}  // namespace assay
