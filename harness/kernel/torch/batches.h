// Importing torch takes longer than checking an operator, so operators are evaluated in batches. A
// batch is like one kernel with all their samples. Its first solution is every operator's first
// file, and so on.
#pragma once

#include <vector>

#include "kernel/eval/selection.h"
#include "kernel/judge/evaluation.h"

namespace assay::kernel {

struct OperatorBatch {
  std::vector<size_t> units;  // the indices of its tasks
  Task task;
};

// Puts the tasks that can be judged into about `wanted` batches, as far as that leaves each a fair
// size.
std::vector<OperatorBatch> batches_of(const std::vector<Task>& tasks, size_t wanted);

// One unit's part of a batch's result.
KernelResult result_of_unit(const Task& task, size_t unit, const KernelResult& batch);

}  // namespace assay::kernel
