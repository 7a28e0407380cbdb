// What a timing cannot vouch for: what was seen, why it matters and what to try.
#pragma once

#include <vector>

#include "model/report.h"
#include "timing/samples.h"

namespace assay {

std::vector<Warning> timing_warnings(const std::vector<SamplePair>& pairs, const Timing& timing,
                                     const Mode& mode);

}  // namespace assay
