// Picks a `timer` among the measurements that a program prints.
#pragma once

#include <optional>
#include <vector>

#include "model/rule.h"
#include "suggest/noise/noisy_lines.h"

namespace assay {

// The reading that is most likely to be the time of the computation. `raw` is the first run before
// any step, which is what a timer sees.
std::optional<Timer> suggest_timer(const RunLines& first_run, const RunLines& raw,
                                   const std::vector<NoisyLine>& noisy);

}  // namespace assay
