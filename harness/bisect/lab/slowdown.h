// Times a build against the reference's.
#pragma once

#include <optional>

#include "bisect/lab/case.h"
#include "model/timing.h"

namespace assay::bisect {

// Nothing if a run failed.
std::optional<Timing> time_against_reference(Workshop& workshop, const Case& known,
                                             const Build& build);

}  // namespace assay::bisect
