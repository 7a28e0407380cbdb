#pragma once

#include "compare/findings.h"
#include "compare/options.h"

namespace assay {

// Reads each source at most once from front to back, so either may be a pipe.
Findings compare_text(ByteSource& expected, ByteSource& actual, const Reading& reading,
                      const Policy& policy, const Tuning& tuning);

}  // namespace assay
