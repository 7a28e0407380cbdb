// The extra runs of the reference by which the policy `rounding` measures its bounds.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "execute/preload.h"
#include "model/capture.h"
#include "model/rule.h"

namespace assay {

// Each call of `run` must start from the same files. `name` tells the runs apart.
RoundingRuns measure_rounding(
    const std::function<Capture(const std::optional<Preload>&, std::string_view name)>& run);

// A program may never converge under another direction, so it gets a few times its usual time.
double rounding_timeout(const Capture& usual, const RunSpec& spec);

}  // namespace assay
