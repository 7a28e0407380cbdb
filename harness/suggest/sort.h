// Finds lines that only change places between runs.
#pragma once

#include <optional>
#include <vector>

#include "model/step.h"
#include "suggest/noise/noisy_lines.h"

namespace assay {

// A `sort` around the lines that change places, if the runs hold the same lines and each of those
// says whose it is. The order of bare numbers is their meaning.
std::optional<Step> suggest_sort(const std::vector<RunLines>& runs);

}  // namespace assay
