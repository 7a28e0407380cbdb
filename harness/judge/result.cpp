#include "judge/result.h"

#include "base/text.h"
#include "judge/classify.h"
#include "judge/signature/signature.h"
#include "judge/suspicions.h"

namespace assay {
namespace {

void add_evidence(Result& result, Observation seen, bool breaks_gate) {
  const Verdict verdict = result.verdict;
  if (verdict == Verdict::kUnstable) result.rerun = std::move(seen.rerun);
  if (verdict == Verdict::kMismatch || verdict == Verdict::kKnownFailure) result.moved = seen.moved;
  if (seen.baseline && !seen.baseline->agree) result.changed = std::move(seen.changed);
  if (const auto& failure =
          seen.reference_failure ? seen.reference_failure : seen.candidate_failure) {
    result.log = failure->log;
    if (verdict != Verdict::kError)
      result.failure = {seen.reference_failure ? Role::kReference : Role::kCandidate,
                        failure->stage, failure->command()};
  }
  if (verdict == Verdict::kError) {
    const std::string& side = seen.reference_failure ? seen.reference : seen.candidate.value_or("");
    result.signature = "error: " + without_particulars(result.reason, {seen.benchmark, side});
  } else if (verdict == Verdict::kReferenceFailed) {
    result.signature = seen.reference_signature;
  } else if (verdict == Verdict::kCandidateFailed || verdict == Verdict::kKnownFailure) {
    result.signature = seen.candidate_signature;
  }
  if (allows_timing(verdict)) result.timing = std::move(seen.timing);
  result.clues = std::move(seen.clues);
  if (breaks_gate || is_suspected(result) ||
      (verdict != Verdict::kPass && verdict != Verdict::kNoBaseline))
    result.sides = std::move(seen.sides);
  result.current = std::move(seen.current);
  result.baseline = std::move(seen.baseline);
  result.warnings = std::move(seen.warnings);
  result.steps = std::move(seen.steps);
  result.seconds = seen.seconds;
  result.candidate_baseline = std::move(seen.candidate_baseline);
  result.reference_build = std::move(seen.reference_build);
  result.candidate_build = std::move(seen.candidate_build);
}

}  // namespace

int status_of(Verdict verdict, bool has_candidate, const Gates& gates) {
  if (verdict == Verdict::kError) return kStatusTrouble;
  if (verdict == Verdict::kBaselineDrift) {
    if (gates.fail_on_drift) return kStatusFailed;
    return gates.allow_drift ? kStatusOk : kStatusDrift;
  }
  if (verdict == Verdict::kNoBaseline)
    return has_candidate && !gates.require_baseline ? kStatusOk : kStatusFailed;
  return is_failure(verdict) ? kStatusFailed : kStatusOk;
}

std::optional<GateBreach> slowdown_breach(const Observation& seen, const Gates& gates) {
  if (!gates.max_slowdown || !seen.timing || !allows_timing(classify(seen))) return std::nullopt;
  return check_slowdown(*seen.timing, *gates.max_slowdown);
}

Result result_of(Observation seen, const Gates& gates, Advice advice) {
  const Verdict verdict = classify(seen);
  Result result = {.benchmark = seen.benchmark,
                   .mode = seen.mode,
                   .candidate = seen.candidate,
                   .verdict = verdict,
                   .status = status_of(verdict, seen.candidate.has_value(), gates),
                   .reason = printable(reason_for(verdict, seen)),
                   .wants_timing = seen.wants_timing,
                   .pin = seen.pin ? seen.pin->why : "",
                   .suggestion = std::move(advice.suggestion),
                   .next = std::move(advice.next)};
  const std::optional<GateBreach> breach = slowdown_breach(seen, gates);
  if (verdict != Verdict::kSkipped) add_evidence(result, std::move(seen), breach.has_value());
  for (Reproduction& side : result.sides) side.command = advice.reproduce[side.variant];
  if (breach) {
    result.status = breach->status;
    result.is_too_slow = breach->status == kStatusFailed;
    result.reason += "; " + breach->reason;
  }
  return result;
}

}  // namespace assay
