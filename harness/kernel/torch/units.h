// The problems or operators that a command line names, each with its solutions.
//
// This folder evaluates what comes as torch code and not as a definition. A "unit" is one
// KernelBench problem or one ATen operator, and each becomes a Task. Start here, where they are
// selected. survey.h then finds their workloads, and batches.h groups the operators.
#pragma once

#include <vector>

#include "kernel/eval/selection.h"

namespace assay::kernel {

// Both add tasks that have no workloads yet, and throw an Error for bad usage. `given` are the
// files of --solution.
void select_problems(const EvaluationOptions& options, const std::vector<SourceFile>& given,
                     Selection& selection);
void select_operators(const EvaluationOptions& options, const std::vector<SourceFile>& given,
                      Selection& selection);

}  // namespace assay::kernel
