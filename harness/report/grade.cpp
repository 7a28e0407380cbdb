#include "report/grade.h"

namespace assay {

Grade grade_of(Verdict verdict, int status) {
  if (status == kStatusTrouble || verdict == Verdict::kError) return Grade::kUnjudged;
  if (status == kStatusFailed || is_failure(verdict)) return Grade::kFailed;
  if (verdict == Verdict::kBaselineDrift) return Grade::kDrifted;
  if (verdict == Verdict::kSkipped) return Grade::kSkipped;
  return verdict == Verdict::kPass ? Grade::kPassed : Grade::kExcused;
}

Grade grade_of(const Result& result) { return grade_of(result.verdict, result.status); }

bool needs_evidence(const Result& result) { return grade_of(result) <= Grade::kDrifted; }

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
