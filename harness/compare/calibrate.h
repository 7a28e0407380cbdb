// The reading that scopes, `scaled` and `any_sign` need before the comparison. Other policies need
// none.
#pragma once

#include "compare/bounds_finder.h"
#include "compare/input.h"

namespace assay {

// Leaves both sides unread. A field counts as negated if its largest number is; every other number
// in it then has to be too. Without `actual`, none is.
Calibration calibrate(Input& expected, Input* actual, const Reading& reading, const Policy& policy);

}  // namespace assay
