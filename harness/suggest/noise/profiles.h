// Reads a table of times by whole columns. Its rows have labels of their own, so each cell alone
// says little: a share of 0% holds still, and one of 7% has too few digits for the experiment.
#pragma once

#include <vector>

#include "suggest/noise/noisy_lines.h"

namespace assay {

// `lines` are the candidates of all runs, by run and then from the top. In lines that stand
// together and have a column of times, a column counts as noise if it moves in proportion to those
// times in every run. So does a zero among cells that follow the clock.
void mark_profile_columns(const std::vector<RunLines>& runs, std::vector<NoisyLine>& lines);

}  // namespace assay
