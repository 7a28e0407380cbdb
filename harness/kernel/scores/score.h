// From evaluations to a score. Correctness is a gate: one failed workload makes the score 0.
#pragma once

#include <optional>
#include <vector>

#include "kernel/judge/evaluation.h"

namespace assay::kernel {

struct Score {
  std::optional<bool> correct;  // none if it did not run
  size_t passed = 0;
  double pass_fraction = 0;
  std::optional<double> speedup;  // the geometric mean over the workloads that passed
  double noise = 0;               // likewise of their noise; 0 on a GPU
  double score = 0;
};

Score score_of(const SolutionResult& solution);

// Best first: by score, then by the share that passed. Those that did not run come last.
std::vector<const SolutionResult*> ranked(const std::vector<SolutionResult>& solutions);

// 0 if every solution that ran is correct, 1 if one is not, 2 if none ran or if a definition is
// at fault.
int exit_status(const std::vector<KernelResult>& kernels);

}  // namespace assay::kernel
