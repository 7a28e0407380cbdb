#pragma once

#include <string>
#include <vector>

#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// What to fix, or why the solution did not run. Empty for one that is correct beyond doubt. It is
// printable, and short however many workloads failed.
std::string feedback_of(const SolutionResult& solution, const std::vector<Workload>& workloads);

}  // namespace assay::kernel
