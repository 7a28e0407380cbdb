// From sources to evaluations: `assay kernel eval`.
#pragma once

#include <functional>
#include <vector>

#include "kernel/eval/selection.h"
#include "rules/project.h"

namespace assay::kernel {

// It builds under `scratch`, which a launcher's machine must see too. `finished` gets each kernel's
// result as soon as it is complete. Throws an Error if a definition, a workload or a reference is
// at fault. In a data set a reference at fault only stops its own definition.
std::vector<KernelResult> evaluate_kernels(
    const Selection& selection, const std::filesystem::path& scratch,
    const EvaluationOptions& options, const Progress& progress,
    const std::function<void(const KernelResult&)>& finished);

}  // namespace assay::kernel
