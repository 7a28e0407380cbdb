// Finds the host's name and process ids by experiment, wherever they stand and whatever their
// label.
#pragma once

#include <vector>

#include "suggest/clock/clocks.h"
#include "suggest/noise/noisy_lines.h"

namespace assay {

// The lines with one that no label or shape tells. `runs` are those of the base clock, of the other
// host, and of the base clock again; the lines that are found are of the first two.
std::vector<NoisyLine> find_identities(const std::vector<RunLines>& runs,
                                       const ProcessIds& process_ids);

}  // namespace assay
