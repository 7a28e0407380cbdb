// How a result stands under the run's flags, which can fail a result whose verdict is good. Formats
// choose their colours, their order and their words by it.
#pragma once

#include <string_view>

#include "model/report.h"
#include "model/timeline.h"

namespace assay {

// From worst to best.
enum class Standing { kFailed, kUnjudged, kDrifted, kExcused, kSkipped, kPassed };
constexpr auto names_of(Standing) {
  return names("failed", "unjudged", "drifted", "excused", "skipped", "passed");
}

Standing standing_of(Verdict verdict, int status);
Standing standing_of(const Result& result);

// Whether it failed, could not be judged, or drifted.
bool needs_evidence(const Result& result);

// Whether its headline is slower than the reference's.
bool is_slower(const Result& result);

std::string_view verdict_word(const PastResult& past);
std::string_view verdict_word(const Result& result);

}  // namespace assay
