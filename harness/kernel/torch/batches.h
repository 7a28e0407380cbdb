// Importing torch takes longer than checking an operator, so operators are evaluated in batches. A
// batch is like one kernel with all their samples. Its first solution is every operator's first
// file, and so on.
#pragma once

#include <vector>

#include "kernel/eval/selection.h"
#include "kernel/judge/evaluation.h"

namespace assay::kernel {

struct Batch {
  std::vector<size_t> units;
  Task task;
};

// Of the tasks that can be judged. There are about so many, as far as that leaves them a fair size.
std::vector<Batch> batches_of(const std::vector<Task>& tasks, size_t wanted);

// One unit's part of a batch's result.
KernelResult result_of_unit(const Task& task, size_t unit, const KernelResult& batch);

}  // namespace assay::kernel
