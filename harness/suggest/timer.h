// Picks a `timer` among the measurements that a program prints.
#pragma once

#include <optional>
#include <vector>

#include "model/rule.h"
#include "suggest/noise/noisy_lines.h"

namespace assay {

// Picks the noisy value that is most likely to be the time of the computation. `noisy` refers to
// the lines of `first_run`. `raw` is that run before any step, which is what a timer sees.
std::optional<Timer> suggest_timer(const RunLines& first_run, const RunLines& raw,
                                   const std::vector<NoisyLine>& noisy);

}  // namespace assay
