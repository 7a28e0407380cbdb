// Finds the host's name and process ids by experiment, wherever they stand and whatever their
// label.
#pragma once

#include <vector>

#include "suggest/clock/clocks.h"
#include "suggest/noise/noisy_lines.h"

namespace assay {

// The lines that hold a host's name or a process id which no label or shape gives away. `runs` are
// the trial of the host's name, by TrialRun. The lines are of kTrialBase and kTrialChanged.
std::vector<NoisyLine> find_identities(const std::vector<RunLines>& runs,
                                       const ProcessIds& process_ids);

}  // namespace assay
