// The part of a mode's judge that finds its warnings and doubts, and what else a result shows.
#include <algorithm>

#include "base/text.h"
#include "judge/bounds_warnings.h"
#include "judge/compare_outputs.h"
#include "judge/doubts.h"
#include "judge/fingerprint.h"
#include "judge/mode_judge.h"
#include "judge/warnings.h"
#include "os/files.h"

namespace assay {

void ModeJudge::add_run_warnings(const Capture& capture, Observation& seen) const {
  for (const Warning& warning : capture.warnings) add_once(seen.warnings, warning);
  const auto is_its_report = [&](const Warning& one) {
    return one.kind == WarningKind::kSanitizer && one.subject == capture.variant;
  };
  if (std::ranges::any_of(seen.warnings, is_its_report)) return;
  if (const auto warning = sanitizer_warning(capture, mode_.run.merge_stderr))
    seen.warnings.push_back(*warning);
}

void ModeJudge::add_bounds_warnings(Pairing& pairing, const ModeBaseline& baseline) {
  Observation& seen = pairing.seen;
  const auto against_candidate = [&](const Policy& stricter) {
    return compare_outputs(reference_.outputs, pairing.candidate.outputs, *spec_, stricter,
                           threads_);
  };
  const auto against_baseline = [&](const Policy& stricter) {
    return baseline.compare(captures_->reference, stricter);
  };
  const auto add = [&](const Policy& policy, const std::optional<Comparison>& comparison,
                       const CompareUnder& compare) {
    if (!bounds_uses_.contains(&policy))
      bounds_uses_[&policy] = find_bounds_use(reference_.outputs, *spec_, policy);
    const BoundsUse& use = bounds_uses_.at(&policy);
    for (const Warning& warning : use.warnings) add_once(seen.warnings, warning);
    std::ranges::copy(use.found_fields, std::back_inserter(seen.clues.found_fields));
    if (!comparison) return;
    for (const Warning& doubt : dead_field_doubts(use, policy, *comparison, compare))
      add_once(seen.clues.suspicions, doubt);
  };
  add(policy_of(seen), seen.current, against_candidate);
  add(spec_->baseline, seen.baseline, against_baseline);
}

void ModeJudge::observe_warnings(Pairing& pairing, const ModeBaseline& baseline) {
  Observation& seen = pairing.seen;
  if (seen.candidate == seen.reference)
    seen.warnings.push_back({WarningKind::kSameVariant,
                             "the candidate is the reference, so this shows only the noise"});
  add_run_warnings(captures_->reference, seen);
  for (const Capture& capture : captures_->candidates) {
    if (capture.variant == seen.candidate) add_run_warnings(capture, seen);
  }
  if (mode_.is_compared() && !reference_.failure && !seen.candidate_failure) {
    const Inspection* const candidate = pairing.capture ? &pairing.candidate : nullptr;
    std::ranges::move(output_warnings(reference_, candidate), std::back_inserter(seen.warnings));
    for (const auto& [output, place] : reference_.overflows) {
      if ((!candidate || candidate->overflows.contains(output)) && !baseline.shows_overflow(output))
        seen.warnings.push_back(overflow_warning(output, place));
    }
    add_bounds_warnings(pairing, baseline);
  }
  apply_allowances(mode_.check.allow, seen.warnings);
  apply_allowances(mode_.check.allow, seen.clues.suspicions);
  observe_uncompared_file(pairing);
}

// Until the reference has run again, a file that differs counts as one that it repeats.
void ModeJudge::observe_uncompared_file(Pairing& pairing) const {
  Observation& seen = pairing.seen;
  std::erase_if(seen.warnings, [](auto& one) { return one.kind == WarningKind::kUncomparedFile; });
  if (!seen.current || !seen.current->agree || reference_.numbers >= kThinOutput) return;
  const auto warning = uncompared_file_warning(
      captures_->reference, captures_->candidates[*pairing.capture], captures_->rerun, *spec_);
  if (!warning) return;
  seen.warnings.push_back(*warning);
  apply_allowances(mode_.check.allow, seen.warnings);
}

void ModeJudge::add_sides(const Pairing& pairing, Observation& seen) const {
  const Capture* candidate = pairing.capture ? &captures_->candidates[*pairing.capture] : nullptr;
  const bool rerun_is_at_fault = captures_->rerun && !reference_.failure &&
                                 (classify(seen) == Verdict::kUnstable || seen.reference_failure);
  if (rerun_is_at_fault) add_run_warnings(*captures_->rerun, seen);
  seen.reference_build = captures_->reference.build;
  if (candidate) seen.candidate_build = candidate->build;
  for (const Capture* side :
       {&captures_->reference, rerun_is_at_fault ? &*captures_->rerun : candidate}) {
    if (!side) continue;
    seen.seconds += side->seconds;
    if (side->folder.empty()) continue;
    const bool is_rerun = rerun_is_at_fault && side != &captures_->reference;
    seen.sides.push_back(
        {side->variant + (is_rerun ? ", run again" : ""), display_path(side->folder)});
  }
}

Observation ModeJudge::full_observation(size_t pairing) const {
  const Pairing& pair = pairings_[pairing];
  Observation seen = pair.seen;
  if (!was_observed_ || seen.skipped || seen.error) return seen;
  seen.timing = pair.timing;
  for (const Warning& warning : pair.timing_warnings) {
    const auto is_it = [&](auto& one) {
      return one.kind == warning.kind && one.message == warning.message;
    };
    if (std::ranges::none_of(seen.warnings, is_it)) seen.warnings.push_back(warning);
  }
  add_sides(pair, seen);
  apply_allowances(mode_.check.allow, seen.warnings);
  if (reference_.failure || seen.candidate_failure) return seen;

  const auto& on_candidate = pair.candidate.lines_touched;
  for (size_t i = 0; i < spec_->normalize.size(); ++i) {
    const Step& step = spec_->normalize[i];
    seen.steps.push_back({describe(step), step.why, to_string(step.where),
                          reference_.lines_touched[i], on_candidate.empty() ? 0 : on_candidate[i]});
  }
  const Verdict verdict = classify(seen);
  if (!mode_.is_compared() || is_vouched_for_ ||
      (!allows_timing(verdict) && verdict != Verdict::kUnexpectedPass))
    return seen;
  if (const auto thin = thin_output_warning(reference_, *spec_)) seen.warnings.push_back(*thin);
  return seen;
}

void ModeJudge::add_fingerprint(Checksum& checksum) const {
  if (!was_observed_ || !mode_.is_compared()) return;
  // A variable that changed the program has had its effect, even if that prints the same.
  if (const auto& build = captures_->reference.build) checksum.add_field(build->checksum);
  checksum.add_field(reference_.failure ? reference_.failure->reason : "");
  if (!reference_.failure) assay::add_fingerprint(reference_.outputs, *spec_, checksum);
}

}  // namespace assay
