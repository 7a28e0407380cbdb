// On which device a solution runs and against which reference, or why it cannot run here.
#pragma once

#include <optional>
#include <string>

#include "kernel/definition/catalog.h"
#include "kernel/eval/toolset.h"

namespace assay::kernel {

struct Placement {
  std::optional<std::string> not_run;  // why it cannot run; then the rest means nothing
  bool on_gpu = false;
  const SourceFile* reference = nullptr;
  bool reference_on_gpu = false;
};

// Takes the first reference that can run. Compiled references come before one in Python, and among
// them the one for the solution's own device comes first.
Placement place_solution(const SourceFile& solution, const Kernel& kernel, const Toolset& toolset);

}  // namespace assay::kernel
