#include "bisect/probe/prober.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "bisect/probe/slowdown.h"

namespace assay::bisect {

SearchReply is_cured(Outcome outcome) {
  if (outcome == Outcome::kNoEvidence) return SearchReply::kUnknown;
  return outcome == Outcome::kAgrees ? SearchReply::kYes : SearchReply::kNo;
}

SearchReply is_faulty(Outcome outcome) {
  if (outcome == Outcome::kNoEvidence) return SearchReply::kUnknown;
  return outcome == Outcome::kFault ? SearchReply::kYes : SearchReply::kNo;
}

Prober::Prober(ProbeBuilder& builder, const ReproducedFault& known, Progress progress)
    : builder_(builder), known_(known), progress_(std::move(progress)) {}

size_t Prober::threads() const {
  return known_.fault.kind == FaultKind::kSlowdown ? 1 : builder_.plan().request.jobs;
}

void Prober::show(const std::string& doing) {
  doing_ = doing;
  progress_(fmt::format("{} ({})", doing, count_of(builds_, "probe")));
}

SearchOptions Prober::searching(const std::string& noun, size_t count) {
  // Three at once halve the rounds. More would add many probes to save few rounds.
  constexpr size_t kWidest = 3;
  return {.width = std::min(threads(), kWidest), .narrowed = [this, noun, count](size_t left) {
            show(fmt::format("{}: {} of {} left", noun, left, count));
          }};
}

void Prober::confirm(const std::function<bool()>& shows_cure,
                     const std::function<bool()>& shows_fault) const {
  const bool comes_and_goes = known_.wrong_runs < known_.candidate_runs.size();
  for (int round = 0; round < (comes_and_goes ? 2 : 1); ++round) {
    if (!shows_cure() || !shows_fault())
      throw Unanswered(
          "the last probes did not confirm what the search found, so the fault may come and go");
  }
}

BuildRef Prober::build(const Recipe& recipe, BuildUse use) {
  ++builds_;
  return builder_.build(known_.mode(), recipe, use);
}

Capture Prober::run(const BuildRef& build, double timeout, bool observe_gpu) {
  return builder_.bench().run(
      build, known_.mode(),
      {.timeout = timeout, .observe_gpu = observe_gpu, .limits_earlier_modes = true});
}

Outcome Prober::outcome_of_errors(std::string_view log) const {
  if (known_.fault.kind != FaultKind::kBuild) return Outcome::kNoEvidence;
  const std::set<std::string> errors = errors_in(log);
  const auto is_known = [&](const std::string& error) {
    return known_.fault.errors.contains(error);
  };
  const bool is_same = errors == known_.fault.errors || std::ranges::any_of(errors, is_known);
  return is_same ? Outcome::kFault : Outcome::kLesserFault;
}

// The number of right runs after which a probe counts as cured. For a fault that comes and goes,
// they are enough to show it with a chance of 99%.
size_t Prober::runs_to_trust() const {
  const auto runs = static_cast<double>(known_.candidate_runs.size());
  const auto wrong = static_cast<double>(known_.wrong_runs);
  if (wrong == runs) return known_.mode().repeat;
  return static_cast<size_t>(std::ceil(std::log(0.01) / std::log(1 - wrong / (runs + 4))));
}

// Also hides the folders of both sides' first builds in the output. A reused object may hold such a
// path in pieces, which the wrapper could not replace.
std::optional<Fault> Prober::fault_in(Capture capture) const {
  for (const BuiltSide* side : {&known_.reference, &known_.candidate})
    capture.outputs.paths.push_back({side->made().folder.string(), "<work>"});
  return known_.fault_in(capture);
}

Outcome Prober::outcome_of_timing(const BuildRef& build) {
  const Capture first = warm_up(builder_.bench(), known_, build);
  // A build that is fast because it is wrong is no cure.
  if (known_.fault.output_agrees && fault_in(first)) return Outcome::kNoEvidence;
  const auto timing = time_against_reference(builder_.bench(), known_, build, first);
  const MetricTiming* const measured = timing ? timing->find(known_.fault.metric) : nullptr;
  if (!measured) return Outcome::kNoEvidence;
  const Estimate& estimate = measured->estimate;
  // How much of the known slowdown a speedup shows: 0 for none and 1 for all of it.
  const auto share = [&](double speedup) {
    return std::log(speedup) / std::log(known_.fault.speedup);
  };
  // A probe has the fault if it keeps over 60% of the slowdown, and is cured if it keeps at most
  // 25%. An interval that spans both tells nothing.
  if (share(estimate.high) < 0.25 && share(estimate.low) > 0.75) return Outcome::kNoEvidence;
  if (share(estimate.speedup) <= 0.25) return Outcome::kAgrees;
  return share(estimate.speedup) > 0.6 ? Outcome::kFault : Outcome::kLesserFault;
}

Outcome Prober::outcome_of(const BuildRef& build) {
  const FaultKind kind = known_.fault.kind;
  const Build& made = build->made();
  if (made.failure) {
    const bool is_trouble = made.failure->failure.value_or(Failure()).blameless;
    return is_trouble ? Outcome::kNoEvidence : outcome_of_errors(ProbeBuilder::log_of(made));
  }
  if (kind == FaultKind::kBuild) return Outcome::kAgrees;
  if (kind == FaultKind::kSlowdown) return outcome_of_timing(build);

  for (size_t runs = runs_to_trust(); runs > 0; --runs) {
    const Capture capture = run(build, known_.probe_timeout(), made.variant.gpu);
    if (capture.failure && capture.failure->blameless) return Outcome::kNoEvidence;
    const auto fault = fault_in(capture);
    if (!fault) continue;
    if (fault->kind == kind) return Outcome::kFault;
    return fault->kind == FaultKind::kMismatch ? Outcome::kLesserFault : Outcome::kNoEvidence;
  }
  return Outcome::kAgrees;
}

Outcome Prober::probe(const Recipe& recipe) {
  const FaultKind kind = known_.fault.kind;
  const bool repeats =
      kind == FaultKind::kSlowdown || (kind != FaultKind::kBuild && runs_to_trust() > 1);
  return outcome_of(build(recipe, repeats ? BuildUse::kRepeatedly : BuildUse::kOnce));
}

}  // namespace assay::bisect
