#include <algorithm>
#include <utility>

#include "base/text.h"
#include "judge/bounds_warnings.h"
#include "judge/mode_judge.h"
#include "judge/warnings.h"
#include "os/files.h"

namespace assay {

void ModeJudge::add_sides(const Pairing& pairing, Observation& seen) const {
  const Capture* candidate = pairing.capture ? &captures_->candidates[*pairing.capture] : nullptr;
  const bool rerun_is_at_fault = captures_->rerun && !reference_.failure &&
                                 (classify(seen) == Verdict::kUnstable || seen.reference_failure);
  seen.reference_build = captures_->reference.build;
  if (candidate) seen.candidate_build = candidate->build;
  for (const Capture* side :
       {&captures_->reference, rerun_is_at_fault ? &*captures_->rerun : candidate}) {
    if (!side) continue;
    seen.seconds += side->seconds;
    for (const Warning& warning : side->warnings) add_once(seen.warnings, warning);
    if (const auto warning = sanitizer_warning(*side, mode_.run.merge_stderr))
      add_once(seen.warnings, *warning);
    if (side->folder.empty()) continue;
    const bool is_rerun = rerun_is_at_fault && side != &captures_->reference;
    seen.sides.push_back(
        {side->variant + (is_rerun ? ", run again" : ""), display_path(side->folder)});
  }
}

Observation ModeJudge::in_full(size_t pairing) const {
  const Pairing& pair = pairings_[pairing];
  Observation seen = pair.seen;
  if (!was_observed_ || seen.skipped || seen.error) return seen;
  seen.timing = pair.timing;
  seen.warnings = pair.timing_warnings;
  std::ranges::copy(pair.warnings, std::back_inserter(seen.warnings));
  if (seen.candidate == seen.reference)
    seen.warnings.push_back({WarningKind::kSameVariant,
                             "the candidate is the reference, so this shows only the noise"});
  add_sides(pair, seen);
  for (const Capture& repeat : captures_->candidates) {
    if (seen.runs == 1 || repeat.variant != seen.candidate ||
        std::ranges::count(seen.warnings, WarningKind::kSanitizer, &Warning::kind) > 0)
      continue;
    if (const auto warning = sanitizer_warning(repeat, mode_.run.merge_stderr))
      seen.warnings.push_back(*warning);
  }
  if (reference_.failure || seen.candidate_failure) return seen;

  const auto& on_candidate = pair.candidate.lines_touched;
  for (size_t i = 0; i < spec_->normalize.size(); ++i) {
    const Step& step = spec_->normalize[i];
    seen.steps.push_back({describe(step), step.why, to_string(step.where),
                          reference_.lines_touched[i], on_candidate.empty() ? 0 : on_candidate[i]});
  }
  if (!mode_.is_compared()) return seen;
  std::ranges::move(output_warnings(reference_, pair.capture ? &pair.candidate : nullptr),
                    std::back_inserter(seen.warnings));
  for (const Policy* policy : {&policy_of(seen), &std::as_const(spec_->baseline)}) {
    for (const Warning& warning : bounds_warnings(reference_.outputs, *spec_, *policy))
      add_once(seen.warnings, warning);
  }
  const Verdict verdict = classify(seen);
  const auto thin = is_vouched_for_ ? std::nullopt : thin_output_warning(reference_, *spec_);
  if (thin && (allows_timing(verdict) || verdict == Verdict::kUnexpectedPass))
    seen.warnings.push_back(*thin);
  return seen;
}

}  // namespace assay
