#include "run/benchmark_judge.h"

#include <algorithm>

#include "judge/doubts.h"
#include "model/hide_secrets.h"
#include "run/advice.h"

namespace assay {

namespace {

// The doubt to raise if all the cases turn out to print the same. OMP_* is exempt, since equal
// output is its point.
std::optional<Warning> same_output_suspicion(const Benchmark& benchmark) {
  std::vector<std::string> unnamed = benchmark.unnamed_variables;
  std::erase_if(unnamed, [](const std::string& name) { return name.starts_with("OMP_"); });
  if (unnamed.empty()) return std::nullopt;
  return Warning{
      WarningKind::kSameOutput,
      fmt::format("all the cases of {} print the same, and no command of its rule names ${}; "
                  "use that in 'run' or 'build'",
                  benchmark.rule, join(unnamed, " and $")),
      benchmark.rule};
}

}  // namespace

BenchmarkJudge::BenchmarkJudge(const Plan& plan, const Benchmark& benchmark)
    : plan_(plan), benchmark_(benchmark) {
  for (const Mode& mode : benchmark.modes) {
    std::vector<Observation> pairings(plan.pairings());
    for (size_t i = 0; i < pairings.size(); ++i)
      pairings[i] = initial_observation(plan, benchmark, mode, i);
    modes_.emplace_back(
        mode, pairings,
        BaselinePlace{plan.project.root,
                      {plan.reference().variant.baselines, benchmark.name, mode.name}},
        plan.request.jobs);
  }
}

Observation BenchmarkJudge::full_observation(const ModeJudge& mode, size_t pairing) const {
  Observation observation = mode.full_observation(pairing);
  // The timed runs of another mode or candidate may have gone wrong after these.
  if (!allows_timing(mode, pairing)) observation.timing.reset();
  if (observation.compared || observation.skipped || observation.error) return observation;
  bool any_compared = false;
  const Mode* skipped_itself = nullptr;
  for (const ModeJudge& other : modes_) {
    const Verdict verdict = classify(other.seen(pairing));
    if (other.seen(pairing).skipped_itself) skipped_itself = &other.mode();
    if (!other.mode().is_compared() || verdict == Verdict::kSkipped) continue;
    any_compared = any_compared || !other.mode().is_compile_only();
    if (!assay::allows_timing(verdict)) {
      observation.skipped = why_not_timed(other.mode().name, verdict);
    }
  }
  if (!any_compared && skipped_itself)
    observation.skipped = why_not_timed(skipped_itself->name, Verdict::kSkipped);
  if (!any_compared)
    observation.hidden =
        HiddenOutput{HiddenOutput::Cause::kNothingCompared,
                     "no mode that compares a result ran, so a time would mean nothing"};
  return observation;
}

bool BenchmarkJudge::wants(const ModeJudge& mode, size_t pairing) const {
  return !plan_.skip_reason(mode.mode(), pairing) &&
         (mode.mode().purpose != Purpose::kPerformance || allows_timing(mode, pairing));
}

bool BenchmarkJudge::allows_timing(const ModeJudge& timed, size_t pairing) const {
  bool any_compared = false;
  for (const ModeJudge& mode : modes_) {
    if (!mode.mode().is_compared() || mode.seen(pairing).skipped) continue;
    if (!mode.was_observed() || !assay::allows_timing(classify(mode.seen(pairing)))) return false;
    any_compared = any_compared || !mode.mode().is_compile_only() || &mode == &timed;
  }
  return any_compared;
}

std::vector<std::pair<const Step*, bool>> BenchmarkJudge::step_uses() const {
  std::vector<std::pair<const Step*, bool>> uses;
  if (!benchmark_.has_all_modes) return uses;
  for (const ModeJudge& mode : modes_) {
    if (!mode.was_observed()) continue;
    const auto touched = mode.lines_touched();
    if (!touched) return {};
    for (size_t i = 0; i < touched->size(); ++i) {
      const Step& step = mode.mode().check.normalize[i];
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
  const std::optional<Warning> same_output = same_output_suspicion(benchmark_);
  Checksum printed;
  for (const ModeJudge& mode : modes_) {
    if (same_output) mode.add_fingerprint(printed);
  }
  std::vector<Result> all;
  for (const ModeJudge& mode : modes_) {
    if (mode.mode().is_supporting) continue;
    for (size_t pairing = 0; pairing < plan_.pairings(); ++pairing) {
      Observation seen = full_observation(mode, pairing);
      for (const auto& [step, used] : uses) {
        const bool is_own = is_own_step(*step, benchmark_) &&
                            std::ranges::count(mode.mode().check.normalize, *step) > 0;
        if (!used && is_own && !seen.steps.empty())
          seen.warnings.push_back(dead_step_warning(*step));
      }
      seen.clues.rule = benchmark_.rule;
      seen.clues.is_performance = !seen.compared;
      if (same_output && seen.compared && mode.was_observed() && !seen.reference_failure) {
        seen.clues.fingerprint = printed.hex();
        seen.clues.suspicions.push_back(*same_output);
        apply_allowances(mode.mode().check.allow, seen.clues.suspicions);
      }
      Advice advice = advice_for(seen, mode, plan_);
      all.push_back(result_of(std::move(seen), plan_.request.gates, std::move(advice)));
    }
  }
  const Secrets secrets = plan_.secrets_of(benchmark_);
  for (Result& result : all) hide_secrets(secrets, result);
  return all;
}

Warning dead_step_warning(const Step& step) {
  return {WarningKind::kDeadStep,
          printable(fmt::format("{}: {} touched nothing; fix its pattern, or remove it",
                                to_string(step.where), describe(step))),
          to_string(step.where)};
}

Observation initial_observation(const Plan& plan, const Benchmark& benchmark, const Mode& mode,
                                size_t pairing) {
  Observation seen = {.benchmark = benchmark.name,
                      .mode = mode.name,
                      .reference = plan.reference().variant.name,
                      .compared = mode.is_compared(),
                      .skipped = plan.skip_reason(mode, pairing)};
  if (const Side* candidate = plan.candidate(pairing)) {
    seen.candidate = candidate->variant.name;
    seen.wants_timing = mode.is_timed() && !plan.request.no_timing;
  }
  return seen;
}

bool is_own_step(const Step& step, const Benchmark& benchmark) {
  return step.where.file == benchmark.file && benchmark.rule == benchmark.name;
}

std::vector<Result> BenchmarkJudge::results_or_errors() {
  try {
    return results();
  } catch (const std::runtime_error& error) {
    for (ModeJudge& mode : modes_) mode.give_up(one_line(error.what(), 600));
    return results();
  }
}

}  // namespace assay
