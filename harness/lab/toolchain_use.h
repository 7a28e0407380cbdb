// Two sides that built the same executables may have done so because the candidate's compiler is
// right, or because the build never looked at the variables that name it. A third build, with those
// variables spoiled, tells which.
#pragma once

#include <string>
#include <vector>

#include "execute/build.h"

namespace assay {

// The compilers and flags on which the builds of the two variants differ.
std::vector<std::string> toolchain_differences(const Variant& one, const Variant& other,
                                               const BuildSpec& spec);

// Those of the variables that are for no one language, or for one that the build has a source in.
std::vector<std::string> with_sources_in(const Build& build, std::vector<std::string> variables);

// Gives the variables values with which no compiler works, at every level that may pass them on.
void spoil(const std::vector<std::string>& variables, Variant& variant, BuildSpec& spec);

}  // namespace assay
