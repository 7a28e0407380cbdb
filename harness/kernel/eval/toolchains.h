// The compilers of one evaluation. Those that the user chose are under test, so they build only the
// solutions: had they built the reference too, a miscompilation could cancel out.
#pragma once

#include <optional>
#include <string>

#include "kernel/eval/compiler.h"

namespace assay::kernel {

struct SolutionCompiler {
  std::optional<std::string> unavailable;  // why
  Compiler for_reference;
  Compiler for_solutions;
};

SolutionCompiler find_toolchain(Language language, const CompilerChoice& choice,
                                const Machine& machine);

}  // namespace assay::kernel
