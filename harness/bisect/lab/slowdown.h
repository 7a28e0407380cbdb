// Times a build against the reference's.
#pragma once

#include <optional>

#include "bisect/lab/case.h"
#include "model/timing.h"

namespace assay::bisect {

// The run before the timed ones, whose output is there to be checked.
Capture warm_up(Workshop& workshop, const Case& known, const Build& build);

// Nothing if a run failed. `first` is the build's warm-up.
std::optional<Timing> time_against_reference(Workshop& workshop, const Case& known,
                                             const Build& build, const Capture& first);

}  // namespace assay::bisect
