// Where the scopes of `fields` entries lie in a log.
#pragma once

#include "compare/bounds_finder.h"
#include "compare/input.h"

namespace assay {

// Returns a Calibration in which only `blocks` is set. The lines that open and close a scope are
// blocks of their own, so that a time or a step in a title does not decide the size of the numbers
// under it. The input can still be read from its start afterwards.
Calibration find_blocks(Input& input, const Reading& reading, const Policy& policy);

}  // namespace assay
