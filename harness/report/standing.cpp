#include "report/standing.h"

#include "base/text.h"

namespace assay {

Standing standing_of(Verdict verdict, int status) {
  if (status == kStatusTrouble || verdict == Verdict::kError) return Standing::kUnjudged;
  if (status == kStatusFailed || is_failure(verdict)) return Standing::kFailed;
  if (verdict == Verdict::kBaselineDrift) return Standing::kDrifted;
  if (verdict == Verdict::kSkipped) return Standing::kSkipped;
  return verdict == Verdict::kPass ? Standing::kPassed : Standing::kExcused;
}

Standing standing_of(const Result& result) { return standing_of(result.verdict, result.status); }

bool needs_evidence(const Result& result) { return standing_of(result) <= Standing::kDrifted; }

bool is_slower(const Result& result) {
  return result.timing && result.timing->headline().estimate.change == Change::kSlower;
}

std::string_view verdict_word(Verdict verdict, int status) {
  if (allows_timing(verdict) && status == kStatusTrouble) return "not-timed";
  return verdict == Verdict::kPass && status == kStatusFailed ? "too-slow" : name_of(verdict);
}

std::string_view verdict_word(const Result& result) {
  // Other flags fail no-baseline and baseline-drift too, and only the reason tells which one did.
  const bool too_slow = allows_timing(result.verdict) && result.status == kStatusFailed &&
                        contains(result.reason, "--max-slowdown");
  return verdict_word(too_slow ? Verdict::kPass : result.verdict, result.status);
}

}  // namespace assay
