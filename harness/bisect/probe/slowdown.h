// Times a build against the reference's.
#pragma once

#include <optional>

#include "bisect/probe/case.h"
#include "model/timing.h"

namespace assay::bisect {

// The run before the timed ones, whose output is there to be checked.
Capture warm_up(Bench& bench, const Case& known, const BuildRef& build);

// Nothing if a run failed. `first` is the build's warm-up.
std::optional<Timing> time_against_reference(Bench& bench, const Case& known, const BuildRef& build,
                                             const Capture& first);

}  // namespace assay::bisect
