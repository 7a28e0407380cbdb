// The problems or operators that a command line names, each with its solutions.
#pragma once

#include <vector>

#include "kernel/eval/selection.h"

namespace assay::kernel {

// Their workloads are yet to be surveyed. `given` are the files of --solution. Both throw an Error
// for bad usage.
void select_problems(const EvaluationOptions& options, const std::vector<SourceFile>& given,
                     Selection& selection);
void select_operators(const EvaluationOptions& options, const std::vector<SourceFile>& given,
                      Selection& selection);

}  // namespace assay::kernel
