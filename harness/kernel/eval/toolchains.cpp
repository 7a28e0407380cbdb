#include "kernel/eval/toolchains.h"

namespace assay::kernel {

SolutionCompiler find_toolchain(Language language, const CompilerChoice& choice,
                                const Machine& machine) {
  const bool cuda = language == Language::kCuda;
  if (cuda && machine.gpu.empty()) return {"no GPU can be used: " + machine.why_no_gpu};
  const auto for_solutions = find_compiler(language, choice);
  if (!for_solutions) {
    if (!cuda) fail("there is no g++, c++ or clang++ on the PATH; name a compiler with --cxx");
    return {"there is no nvcc on the PATH; name one with --nvcc"};
  }
  if (!choice.program && !choice.flags) return {std::nullopt, *for_solutions, *for_solutions};
  auto for_reference = find_compiler(language, {});
  if (!for_reference) for_reference = find_compiler(language, {choice.program});
  return {std::nullopt, *for_reference, *for_solutions};
}

}  // namespace assay::kernel
