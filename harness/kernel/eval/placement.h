// On which device a solution runs and against which reference, or why it cannot run here.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "kernel/definition/catalog.h"
#include "kernel/eval/toolchains.h"

namespace assay::kernel {

// What there is to run with. It has a toolchain for each language that a source is compiled in.
struct Equipment {
  Machine machine;
  std::string python;
  std::map<Language, SolutionCompiler> toolchains;
};

struct Placement {
  std::optional<std::string> not_run;
  bool on_gpu = false;
  const SourceFile* reference = nullptr;
  bool reference_on_gpu = false;
};

// A compiled reference comes before one in Python, and that of the solution's own device first.
Placement place_solution(const SourceFile& solution, const Kernel& kernel,
                         const Equipment& equipment);

// "it needs torch, which 'python3' lacks".
std::string lacks_package(const std::string& package, const Equipment& equipment);

}  // namespace assay::kernel
