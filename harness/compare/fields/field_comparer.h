#pragma once

#include "compare/bounds_finder.h"
#include "compare/findings.h"
#include "compare/input.h"

namespace assay {

// For every format but text. Fields pair up by name, and their elements count as tokens. Throws
// BadOutput if a side is not in its format.
Findings compare_fields(Input& expected, Input& actual, const Terms& terms);

}  // namespace assay
