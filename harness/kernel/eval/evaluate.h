// From sources to evaluations: `assay kernel eval`.
//
// `assay kernel` starts here. kernel/definition and kernel/torch read what is to be computed,
// kernel/eval compiles the solutions, kernel/judge checks and times them in the processes of
// kernel/worker, and kernel/scores reports.
#pragma once

#include <functional>
#include <vector>

#include "kernel/eval/selection.h"
#include "rules/project.h"

namespace assay::kernel {

using Finished = std::function<void(const KernelResult&)>;

// It builds under `scratch`, which a launcher's machine must see too. `finished` gets each kernel's
// result as soon as it is complete. Throws an Error if a definition, a workload or a reference is
// at fault. Outside a project, a reference at fault only stops its own kernel. Problems and
// operators get their workloads here.
std::vector<KernelResult> evaluate_kernels(Selection& selection,
                                           const std::filesystem::path& scratch,
                                           const EvaluationOptions& options,
                                           const Progress& progress, const Finished& finished);

}  // namespace assay::kernel
