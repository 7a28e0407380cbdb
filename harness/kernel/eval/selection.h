// What a command line asks to have evaluated.
#pragma once

#include <cstdint>
#include <vector>

#include "kernel/eval/evaluate.h"

namespace assay::kernel {

struct Task {
  Kernel kernel;  // with the solutions that were asked for, at least one
  std::vector<Workload> workloads;
};

struct Selection {
  std::vector<Task> tasks;
  double timeout = 0;
  uint64_t seed = 0;
};

// Throws an Error for bad usage, for a mistake in the project, and if there is nothing to do.
Selection select_tasks(const Project& project, const EvaluationOptions& options);

}  // namespace assay::kernel
