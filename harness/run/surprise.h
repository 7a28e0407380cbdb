// Whether a timing would be news against the history, and so should be taken once more.
#pragma once

#include <functional>

#include "execute/plan.h"
#include "model/report.h"

namespace assay {

using IsSurprising = std::function<bool(const ResultName&, const Timing&)>;

// For the results of that report. It reads the history when it is first asked.
//
// Only the second timing is kept. A task of --slurm does not ask, since it records nothing.
IsSurprising surprise_by_history(const Project& project, const Report& report);

}  // namespace assay
