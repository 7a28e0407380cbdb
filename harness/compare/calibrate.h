// A first pass over the outputs, for the bounds that depend on a whole field: scopes, `scaled` and
// `any_sign`. A policy without these reads nothing here.
#pragma once

#include "compare/bounds_finder.h"
#include "compare/input.h"

namespace assay {

// Both sides can still be read from their start afterwards. A field counts as negated if its
// largest number has the other sign on the actual side, and then all its other numbers must too. If
// `actual` is null, no field is negated.
Calibration calibrate(Input& expected, Input* actual, const Reading& reading, const Policy& policy);

}  // namespace assay
