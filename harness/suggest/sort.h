// Finds lines that only change places between runs.
#pragma once

#include <optional>
#include <vector>

#include "model/step.h"
#include "suggest/noise/noisy_lines.h"

namespace assay {

// A `sort` around the lines that change places. Nothing unless all runs hold the same lines, and
// each line that moves has a word or a rank that says whose it is. Bare numbers are never sorted,
// since their order is their meaning.
std::optional<Step> suggest_sort(const std::vector<RunLines>& runs);

}  // namespace assay
