// From evaluations to a score. Correctness is a gate: one failed workload makes the score 0.
#pragma once

#include <optional>
#include <vector>

#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// Geometric means over the workloads that passed.
struct MeanSpeed {
  double speedup = 1;
  double noise = 1;

  // Whether the noise could explain the difference. A default MeanSpeed stands for the reference.
  bool ties_with(const MeanSpeed& other) const;
};

struct Score {
  std::optional<bool> correct;  // none if no workload was judged
  size_t judged = 0;
  size_t passed = 0;
  double pass_fraction = 0;
  std::optional<MeanSpeed> speed;
  std::optional<MeanSpeed> host_speed;  // on a GPU
  double score = 0;
};

Score score_of(const SolutionResult& solution);

// What the evaluator that the kernel comes from would say, if there is one and the solution ran.
std::optional<bool> upstream_verdict(const KernelResult& kernel, const SolutionResult& solution);

// Whether compute-sanitizer checked all of it. Returns nothing unless the solution was right, and
// on a GPU.
std::optional<bool> was_sanitized(const SolutionResult& solution);

// Whether a right solution does nothing but call the operator that it implements.
bool only_calls_reference(const SolutionResult& solution);

struct RankedSolution {
  const SolutionResult* solution;
  Score score;
  size_t rank = 0;  // solutions that tie share it; 0 unless it is correct and was timed
};

// Sorts the solutions, best first: by score, then by the share of workloads that passed. Solutions
// that did not run come last. Where scores tie, the one whose call is quicker for the host comes
// first.
std::vector<RankedSolution> ranked(const std::vector<SolutionResult>& solutions);

// Why the first workload that gave no score gave none.
std::optional<std::string> first_without_score(const KernelResult& kernel);

// 0 if every solution that ran is correct, 1 if one is not or a problem has none, 2 if none ran, if
// a definition is at fault or if a workload gave no score.
int exit_status(const std::vector<KernelResult>& kernels);

}  // namespace assay::kernel
