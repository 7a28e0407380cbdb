// Times a build against the reference's.
#pragma once

#include <optional>

#include "bisect/probe/reproduced_fault.h"
#include "model/timing.h"

namespace assay::bisect {

// The run before the timed ones, whose output is there to be checked.
Capture warm_up(Bench& bench, const ReproducedFault& known, const BuildRef& build);

// Returns nothing if a run failed. `first` is the build's warm-up.
std::optional<Timing> time_against_reference(Bench& bench, const ReproducedFault& known,
                                             const BuildRef& build, const Capture& first);

}  // namespace assay::bisect
