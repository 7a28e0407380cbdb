#include "report/standing.h"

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

std::string_view verdict_word(const Result& result) {
  return verdict_word(result.verdict, result.status, result.is_too_slow);
}

std::string_view verdict_word(const PastResult& past) {
  return verdict_word(past.verdict, past.status, past.is_too_slow);
}

}  // namespace assay
