// From sources to evaluations. `assay kernel eval` starts here, and this is the place to start
// reading harness/kernel. Its folders are, in the order of their use:
//
//   definition   reads definitions, workloads and sources
//   torch        does the same for KernelBench's problems and BackendBench's operators
//   eval         chooses what to evaluate and with which tools, compiles it, and makes a Job
//   judge        the process that carries out a Job: it plans the calls, compares and times them
//   worker       the processes in which the reference and the solutions run
//   scores       turns the evaluations into scores, text, JSON and Traces
//
// "Upstream" means the evaluator that a kernel comes from: FlashInfer-Bench, KernelBench or
// BackendBench. Its verdict is reported beside assay's own.
#pragma once

#include <functional>
#include <vector>

#include "kernel/eval/selection.h"
#include "rules/project.h"

namespace assay::kernel {

using Finished = std::function<void(const KernelResult&)>;

// Builds under `scratch`, which a launcher's machine must see too. `finished` gets each kernel's
// result as soon as it is complete. Throws an Error if a definition, a workload or a reference is
// at fault, but outside a project a faulty reference stops only its own kernel. The workloads of
// problems and operators are added to `selection`.
std::vector<KernelResult> evaluate_kernels(Selection& selection,
                                           const std::filesystem::path& scratch,
                                           const EvaluationOptions& options,
                                           const Progress& progress, const Finished& finished);

}  // namespace assay::kernel
