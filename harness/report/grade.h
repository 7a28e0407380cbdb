// A result's grade combines its verdict with its status, since a flag such as --require-baseline
// can fail a result whose verdict is good. Formats choose their colours, their order and their
// words by it.
#pragma once

#include <string_view>

#include "model/report.h"
#include "model/timeline.h"

namespace assay {

// From worst to best. kUnjudged is trouble of assay's own. kExcused is neither a pass nor a
// failure, such as known-failure or no-baseline. The names are also classes in html/report.css.
enum class Grade { kFailed, kUnjudged, kDrifted, kExcused, kSkipped, kPassed };
constexpr auto names_of(Grade) {
  return names("failed", "unjudged", "drifted", "excused", "skipped", "passed");
}

Grade grade_of(Verdict verdict, int status);
Grade grade_of(const Result& result);

// Whether the result failed, could not be judged, or drifted.
bool needs_evidence(const Result& result);

// Whether the candidate is slower than the reference, by the headline metric.
bool is_slower(const Result& result);

// The verdict's name, or "too-slow" or "not-timed" if the timing decided the status.
std::string_view verdict_word(const PastResult& past);
std::string_view verdict_word(const Result& result);

}  // namespace assay
