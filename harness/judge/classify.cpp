#include "judge/classify.h"

#include <algorithm>

#include "judge/doubts.h"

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

// Two tolerances must not add up: the candidate is near the reference, and that near the baseline.
bool candidate_drifted(const Observation& seen) {
  return candidate_agrees(seen) && disagrees(seen.candidate_baseline);
}

// Why the result is an `error`: trouble of assay's own or of the machine, for which no side is to
// blame.
std::optional<std::string> trouble_of(const Observation& seen) {
  if (seen.error) return seen.error;
  const auto& failure = seen.reference_failure ? seen.reference_failure : seen.candidate_failure;
  if (!failure || !failure->blameless) return std::nullopt;
  return (seen.reference_failure ? seen.reference : seen.candidate.value_or("")) + " " +
         failure->reason;
}

std::string note_on_runs(const Observation& seen) {
  std::string text = seen.runs > 1
                         ? fmt::format("; {} of its {} runs went wrong", seen.wrong_runs, seen.runs)
                         : "";
  return seen.pin && seen.beyond_pin ? text + "; its known_failure does not cover that" : text;
}

// "gcc died of SIGSEGV" would blame the compiler, so a failed run reads "with gcc, the program died
// of SIGSEGV".
std::string describe_failure(const std::string& variant, const Failure& failure) {
  const bool has_ended = failure.stage == Stage::kRun || failure.stage == Stage::kTimeout;
  return has_ended && !failure.is_build_failure()
             ? fmt::format("with {}, the program {}", variant, failure.reason)
             : variant + " " + failure.reason;
}

std::string baseline_of(const Comparison& comparison) {
  return comparison.golden.empty() ? "the baseline" : "the golden file " + comparison.golden;
}

std::string reference_failed_reason(const Observation& seen) {
  std::string reason = describe_failure(seen.reference, *seen.reference_failure);
  if (seen.candidate_failed_too)
    return reason + fmt::format("; {} fails too", seen.candidate.value_or(""));
  if (!seen.candidate_baseline) return reason;
  return reason + fmt::format("; {} {} {}", seen.candidate.value_or(""),
                              seen.candidate_baseline->agree ? "agrees with" : "differs from",
                              baseline_of(*seen.candidate_baseline));
}

std::string mismatch_reason(const Observation& seen) {
  std::string reason =
      fmt::format("{} disagrees with {}", *seen.candidate, seen.reference) + note_on_runs(seen);
  if (seen.golden_of_mismatch.empty()) return reason;
  const std::string who = seen.moved == Moved::kReference ? seen.reference : *seen.candidate;
  return fmt::format("{}; {} a wrong answer against the golden file {}", reason,
                     seen.moved == Moved::kBoth ? "both give" : who + " gives",
                     seen.golden_of_mismatch);
}

std::string drift_reason(const Observation& seen) {
  if (!disagrees(seen.baseline))
    return fmt::format("{} differs from {}, although each is within the tolerance of {}",
                       seen.candidate.value_or(""), baseline_of(*seen.candidate_baseline),
                       seen.reference);
  const bool is_golden = !seen.baseline->golden.empty();
  const std::string baseline = baseline_of(*seen.baseline);
  if (candidate_agrees(seen))
    return fmt::format("{}; both {} {}", sides_agree(seen),
                       is_golden ? "give a wrong answer against" : "differ from", baseline);
  return fmt::format("{} {} {}", seen.reference,
                     is_golden ? "gives a wrong answer against" : "differs from", baseline);
}

std::string no_baseline_reason(const Observation& seen) {
  if (seen.baseline) return "the golden files agree; no baseline is saved for the other outputs";
  if (seen.candidate) return sides_agree(seen) + "; no baseline is saved";
  return "nothing was compared: there is no candidate, and no baseline is saved";
}

std::string pass_reason(const Observation& seen) {
  if (!seen.compared) return "ran";
  if (seen.is_compile_only)
    return seen.candidate ? fmt::format("{} and {} build it", seen.reference, *seen.candidate)
                          : seen.reference + " builds it";
  return fmt::format("{} with {}", seen.candidate ? sides_agree(seen) : seen.reference + " agrees",
                     seen.baseline->golden.empty() ? "the baseline" : "a golden file");
}

// Whether some output has neither a baseline nor a golden file.
bool lacks_baseline(const Observation& seen) {
  return seen.compared && !seen.is_compile_only && (!seen.baseline || seen.baseline_is_partial);
}

}  // namespace

Verdict classify(const Observation& seen) {
  const auto pinned = [&](Verdict verdict) {
    return seen.pin && !seen.beyond_pin && seen.pin->verdict == verdict;
  };
  const bool candidate_is_wrong = seen.candidate_failure || disagrees(seen.current);

  if (seen.skipped) return Verdict::kSkipped;
  if (trouble_of(seen)) return Verdict::kError;
  if (seen.reference_failure) return Verdict::kReferenceFailed;
  if (seen.candidate_failure && !pinned(Verdict::kCandidateFailed))
    return Verdict::kCandidateFailed;
  if (disagrees(seen.rerun)) return Verdict::kUnstable;
  if (disagrees(seen.current) && !pinned(Verdict::kMismatch)) return Verdict::kMismatch;
  if (seen.hidden) return Verdict::kHiddenOutput;
  if (open_doubt(seen.warnings) && !candidate_is_wrong) return Verdict::kUnproven;
  if (seen.bad_baseline) return Verdict::kBadBaseline;
  if (seen.pin && seen.compared && !candidate_is_wrong) return Verdict::kUnexpectedPass;
  if (disagrees(seen.baseline) || candidate_drifted(seen)) return Verdict::kBaselineDrift;
  if (candidate_is_wrong) return Verdict::kKnownFailure;
  if (lacks_baseline(seen)) return Verdict::kNoBaseline;
  return Verdict::kPass;
}

std::string reason_for(Verdict verdict, const Observation& seen) {
  switch (verdict) {
    case Verdict::kSkipped:
      return *seen.skipped;
    case Verdict::kError:
      return trouble_of(seen).value_or("");
    case Verdict::kReferenceFailed:
      return reference_failed_reason(seen);
    case Verdict::kCandidateFailed:
      return describe_failure(*seen.candidate, *seen.candidate_failure) + note_on_runs(seen);
    case Verdict::kUnstable:
      return seen.reference + " disagrees with itself when it is built and run again";
    case Verdict::kMismatch:
      return mismatch_reason(seen);
    case Verdict::kHiddenOutput:
      return seen.hidden->reason;
    case Verdict::kUnproven:
      return describe_doubt(*open_doubt(seen.warnings));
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

std::string why_not_timed(const std::string& mode, Verdict verdict) {
  return fmt::format("not timed, because the mode '{}' ended {}", mode, name_of(verdict));
}

bool needs_rerun(const Observation& seen) {
  const Verdict verdict = classify(seen);
  const bool is_settled = verdict == Verdict::kSkipped || verdict == Verdict::kError ||
                          verdict == Verdict::kReferenceFailed ||
                          verdict == Verdict::kCandidateFailed;
  if (seen.rerun || !seen.compared || is_settled) return false;
  // With no candidate's output and no baseline, nothing else vouches for what `accept` would save.
  const bool unvouched = !seen.current && lacks_baseline(seen) && !seen.hidden;
  return disagrees(seen.current) || disagrees(seen.baseline) || candidate_drifted(seen) ||
         unvouched ||
         std::ranges::count(seen.warnings, WarningKind::kUncomparedFile, &Warning::kind) > 0;
}

std::optional<Moved> who_moved(AgreesWithBaseline agrees) {
  if (agrees.reference && agrees.candidate) return std::nullopt;
  if (agrees.reference) return Moved::kCandidate;
  return agrees.candidate ? Moved::kReference : Moved::kBoth;
}

}  // namespace assay
