// The part of a bundle's script that compares two runs, as the benchmark's rule would. It cannot
// measure rounding, so under that policy any number without a bound of its own must be equal.
#pragma once

#include <string>

#include "bisect/probe/reproduced_fault.h"

namespace assay::bisect {

// Defines the shell function `agree RESULTS RESULTS`.
std::string agree_function(const ReproducedFault& known);

}  // namespace assay::bisect
