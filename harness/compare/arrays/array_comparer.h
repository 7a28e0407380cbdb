#pragma once

#include "compare/findings.h"
#include "compare/options.h"

namespace assay {

// For every format but text. Elements count as tokens. Throws BadOutput for a malformed array.
Findings compare_arrays(ByteSource& expected, ByteSource& actual, Format format,
                        const Policy& policy, const Tuning& tuning);

}  // namespace assay
