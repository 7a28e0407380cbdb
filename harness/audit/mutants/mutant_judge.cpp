#include "audit/mutants/mutant_judge.h"

#include <algorithm>

#include "audit/audit_findings.h"
#include "judge/check.h"
#include "judge/compare_outputs.h"

namespace assay {
namespace {

// Whether, without this step, the clean runs would still agree and the mutant's run would not.
bool only_this_step_hides(size_t step, const Expectation& clean, const Capture& capture,
                          const Policy& policy) {
  CheckSpec without = clean.mode->check;
  without.normalize.erase(without.normalize.begin() + static_cast<ptrdiff_t>(step));
  const auto agrees = [&](const Capture& run) {
    return compare_outputs(clean.first.outputs, declared_outputs(run.outputs, without), without,
                           policy, 1)
        .agree;
  };
  return std::all_of(clean.runs.begin() + 1, clean.runs.end(), agrees) && !agrees(capture);
}

// A step that also hides a timer cannot be tested by leaving it out. So this counts the stable
// numbers that each step hides, with and without the mutant's run, and returns a step whose count
// falls.
std::optional<Step> step_hiding_a_changed_result(const Expectation& clean, const Capture& capture) {
  const Mode& mode = *clean.mode;
  std::vector<Capture> with_mutant = clean.runs;
  with_mutant.push_back(capture);
  for (const OutputFile& file : declared_outputs(capture.outputs, mode.check).files) {
    const std::vector<HiddenResults> after = hidden_results_in(file.name, mode, with_mutant);
    for (const HiddenResults& before : hidden_results_in(file.name, mode, clean.runs)) {
      const auto same = std::ranges::find(after, before.step, &HiddenResults::step);
      if (same == after.end() || same->count < before.count)
        return mode.check.steps_for(file.name)[before.step];
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> why_rejected(const Expectation& clean, const Capture& capture,
                                        const Policy& policy) {
  const Check checked = clean.check(capture, policy);
  if (checked.actual.failure) return checked.actual.failure->reason;
  if (why_scopes_spoil(clean.first.scopes, checked.actual.scopes)) return "leaves a scope open";
  const Comparison& comparison = *checked.comparison;
  if (comparison.agree) return std::nullopt;
  const auto& first = comparison.first;
  return first && first->expected && first->actual
             ? fmt::format("prints '{}' where the first run printed '{}'", one_line(*first->actual),
                           one_line(*first->expected))
             : "prints something else than in the first run";
}

std::optional<std::string> why_not_repeated(const Expectation& clean, const Capture& capture) {
  return why_rejected(clean, capture, repeat_policy(clean.mode->check.current));
}

std::optional<HiddenChange> what_hid_change(const Expectation& clean, const Capture& capture,
                                            const Policy& policy) {
  const CheckSpec& spec = clean.mode->check;
  const Comparison comparison =
      compare_outputs(clean.first.outputs, declared_outputs(capture.outputs, spec), spec, policy, 1,
                      clean.rounding.get());
  if (comparison.tolerated()) {
    return {{Cover::kTolerance, fmt::format("the output changed (max abs {:.3g}, max rel {:.3g}), "
                                            "and the tolerance at {} hid it: {}",
                                            comparison.numbers.max_abs, comparison.numbers.max_rel,
                                            to_string(policy.where), comparison.tolerance)}};
  }
  if (comparison.difference == Difference::kNone) return std::nullopt;
  std::optional<Step> step = step_hiding_a_changed_result(clean, capture);
  for (size_t i = 0; !step && i < spec.normalize.size(); ++i) {
    if (only_this_step_hides(i, clean, capture, policy)) step = spec.normalize[i];
  }
  if (!step) return std::nullopt;
  return {{Cover::kStep, printable(fmt::format("the output changed, and the step at {} hid it: {}",
                                               to_string(step->where), describe(*step)))}};
}

}  // namespace assay
