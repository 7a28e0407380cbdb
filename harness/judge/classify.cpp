#include "judge/classify.h"

namespace assay {
namespace {

bool disagrees(const std::optional<Comparison>& comparison) {
  return comparison && !comparison->agree;
}

std::string sides_agree(const Observation& seen) {
  return fmt::format("{} and {} agree", seen.reference, seen.candidate.value_or(""));
}

bool candidate_agrees(const Observation& seen) {
  return seen.candidate && !seen.candidate_failure && seen.current && seen.current->agree;
}

std::string drift_reason(const Observation& seen) {
  if (candidate_agrees(seen)) return sides_agree(seen) + "; both differ from the baseline";
  return seen.reference + " differs from the baseline";
}

std::string no_baseline_reason(const Observation& seen) {
  if (seen.candidate) return sides_agree(seen) + "; no baseline is saved";
  return "nothing was compared: there is no candidate, and no baseline is saved";
}

std::string pass_reason(const Observation& seen) {
  if (!seen.compared) return "ran";
  return (seen.candidate ? sides_agree(seen) : seen.reference + " agrees") + " with the baseline";
}

}  // namespace

Verdict classify(const Observation& seen) {
  const auto pinned = [&](Verdict verdict) { return seen.pin && seen.pin->verdict == verdict; };
  const bool candidate_is_wrong = seen.candidate_failure || disagrees(seen.current);

  if (seen.skipped) return Verdict::kSkipped;
  if (seen.reference_failure) return Verdict::kReferenceFailed;
  if (seen.candidate_failure && !pinned(Verdict::kCandidateFailed))
    return Verdict::kCandidateFailed;
  if (disagrees(seen.rerun)) return Verdict::kUnstable;
  if (disagrees(seen.current) && !pinned(Verdict::kMismatch)) return Verdict::kMismatch;
  if (seen.hidden) return Verdict::kHiddenOutput;
  if (seen.bad_baseline) return Verdict::kBadBaseline;
  if (seen.pin && seen.compared && !candidate_is_wrong) return Verdict::kUnexpectedPass;
  if (disagrees(seen.baseline)) return Verdict::kBaselineDrift;
  if (candidate_is_wrong) return Verdict::kKnownFailure;
  if (seen.compared && !seen.baseline) return Verdict::kNoBaseline;
  return Verdict::kPass;
}

std::string reason_for(Verdict verdict, const Observation& seen) {
  switch (verdict) {
    case Verdict::kSkipped:
      return *seen.skipped;
    case Verdict::kReferenceFailed:
      return seen.reference + " " + seen.reference_failure->reason;
    case Verdict::kCandidateFailed:
      return *seen.candidate + " " + seen.candidate_failure->reason;
    case Verdict::kUnstable:
      return seen.reference + " disagrees with itself when it is run again";
    case Verdict::kMismatch:
      return fmt::format("{} disagrees with {}", *seen.candidate, seen.reference);
    case Verdict::kHiddenOutput:
      return seen.hidden->reason;
    case Verdict::kBadBaseline:
      return *seen.bad_baseline;
    case Verdict::kUnexpectedPass:
      return fmt::format("{} now, so remove the known_failure at {}", sides_agree(seen),
                         to_string(seen.pin->where));
    case Verdict::kBaselineDrift:
      return drift_reason(seen);
    case Verdict::kKnownFailure:
      return fmt::format("{}, as known: {}", name_of(seen.pin->verdict), seen.pin->why);
    case Verdict::kNoBaseline:
      return no_baseline_reason(seen);
    case Verdict::kPass:
      return pass_reason(seen);
  }
  return "";
}

bool needs_rerun(const Observation& seen) {
  const Verdict verdict = classify(seen);
  const bool is_settled = verdict == Verdict::kSkipped || verdict == Verdict::kReferenceFailed ||
                          verdict == Verdict::kCandidateFailed;
  if (seen.rerun || !seen.compared || is_settled) return false;
  // With no candidate's output and no baseline, nothing else vouches for what `accept` would save.
  const bool unvouched = !seen.current && !seen.baseline && !seen.hidden;
  return disagrees(seen.current) || disagrees(seen.baseline) || unvouched;
}

std::optional<Moved> who_moved(AgreesWithBaseline agrees) {
  if (agrees.reference && agrees.candidate) return std::nullopt;
  if (agrees.reference) return Moved::kCandidate;
  return agrees.candidate ? Moved::kReference : Moved::kBoth;
}

}  // namespace assay
