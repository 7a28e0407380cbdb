// The flags of a compile command: the defaults, then the definition's, then the user's.
#pragma once

#include <string>
#include <vector>

#include "kernel/definition/definition.h"
#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// For bash. A default is left out only where a later word sets that very option, since nvcc warns
// of a repeated one, or with some takes both.
std::string compile_flags(Language language, const BuildOptions& build, const std::string& chosen,
                          const Machine& machine);

// Those of the CUDA Toolkit only for CUDA, so that one definition serves both languages.
std::vector<std::string> library_flags(Language language, const std::vector<std::string>& libs);

// Whether code that was built for `arch`, such as sm_90a, runs on the machine's GPU.
bool runs_on(const std::string& arch, const Machine& machine);

}  // namespace assay::kernel
