// One solution's calls on one workload, and what they earn it.
#pragma once

#include "kernel/judge/reference.h"

namespace assay::kernel {

// A solution that does not load would take as long to fail again, so `unloadable` keeps that.
Evaluation judge_solution(const Job& job, const Workload& workload, Reference& reference,
                          const Library& solution, WorkerPool& workers,
                          std::optional<Evaluation>& unloadable);

}  // namespace assay::kernel
