// Evaluates one solution on one workload.
#pragma once

#include "kernel/judge/reference_run.h"

namespace assay::kernel {

// If the solution does not load, `unloadable` keeps that evaluation, and is returned at once for
// later workloads, since loading would take as long to fail again.
Evaluation judge_solution(const Job& job, const Workload& workload, ReferenceRun& reference,
                          const Library& solution, WorkerPool& workers,
                          std::optional<Evaluation>& unloadable);

}  // namespace assay::kernel
