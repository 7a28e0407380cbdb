// The flags of a compile command: the defaults, then the definition's, then the user's.
#pragma once

#include <string>
#include <vector>

#include "kernel/definition/definition.h"
#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// Returns the flags quoted for bash. A default such as -O3 is left out if a later word sets that
// very option, since nvcc warns of a repeated option, or for some options takes both.
std::string compile_flags(Language language, const KernelBuild& build, const std::string& chosen,
                          const Machine& machine);

// A -l flag for each library. Those of the CUDA Toolkit go only to CUDA sources, so that one
// definition serves both languages.
std::vector<std::string> library_flags(Language language, const std::vector<std::string>& libs);

// Whether code that was built for `arch`, such as sm_90a, runs on the machine's GPU.
bool runs_on(const std::string& arch, const Machine& machine);

}  // namespace assay::kernel
