// Reads a table of times by whole columns. Its rows have labels of their own, so each cell alone
// says little: a share of 0% holds still, and one of 7% has too few digits for the experiment.
#pragma once

#include <vector>

#include "suggest/noise/noisy_lines.h"

namespace assay {

// Marks the columns of such tables as noise. `lines` are those of all runs that might hold noise,
// by run and then from the top. A table is a series of adjacent lines with equally many values. A
// column is noise if it is in proportion to a column of times in every run, or if its cells that
// are not zero all follow the clock.
void mark_profile_columns(const std::vector<RunLines>& runs, std::vector<NoisyLine>& lines);

}  // namespace assay
