// Finds dates in any format and language, as the text that changes from one fake date to the
// other just as those dates do.
#pragma once

#include <vector>

#include "suggest/noise/noisy_lines.h"

namespace assay {

// The lines with dates that suggest/noise/shapes.h does not know. In the result, run 0 is `base`
// and run 1 is `other_day`.
std::vector<NoisyLine> find_unusual_dates(const RunLines& base, const RunLines& base_again,
                                          const RunLines& other_day);

}  // namespace assay
