// Which parts of an umbrella flag, such as -O3 or -ffast-math, to turn off.
#pragma once

#include <string_view>

#include "bisect/probe/prober.h"
#include "bisect/questions/differences.h"

namespace assay::bisect {

// Returns the flags that, added to the candidate's, make the sides agree. Empty if none were found.
Words find_cure(Prober& prober, const Differences& differences, const Subset& culprits);

// From two outputs of `gcc -Q --help=optimizers`: the flags that turn `with` back into `without`.
Words flags_that_undo(std::string_view with, std::string_view without);

}  // namespace assay::bisect
