// The doubts that only a run as a whole can confirm: another case may print something else, and
// another benchmark may have the field that this one lacks. Each result brings its clues, and they
// are settled when all are in, which for shards is when they are merged.
#pragma once

#include <vector>

#include "model/report.h"

namespace assay {

// Whether settling may still change the result.
bool is_suspected(const Result& result);

// Makes `unproven` what the clues confirm, and takes the clues out. Drift gets its signatures,
// which depend on the other results too.
void settle_suspicions(std::vector<Result>& results, const Invocation& invocation);

}  // namespace assay
