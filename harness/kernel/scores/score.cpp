#include "kernel/scores/score.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace assay::kernel {

Score score_of(const SolutionResult& solution) {
  Score score;
  if (solution.evaluations.empty()) return score;
  double log_sum = 0;
  double noise_log_sum = 0;
  for (const Evaluation& evaluation : solution.evaluations) {
    if (!evaluation.passed()) continue;
    ++score.passed;
    log_sum += std::log(evaluation.speedup());
    if (evaluation.noise > 0) noise_log_sum += std::log(evaluation.noise);
  }
  const auto passed = static_cast<double>(score.passed);
  score.correct = score.passed == solution.evaluations.size();
  score.pass_fraction = passed / static_cast<double>(solution.evaluations.size());
  if (score.passed > 0) score.speedup = std::exp(log_sum / passed);
  if (noise_log_sum > 0) score.noise = std::exp(noise_log_sum / passed);
  if (*score.correct) score.score = *score.speedup;
  return score;
}

std::vector<const SolutionResult*> ranked(const std::vector<SolutionResult>& solutions) {
  std::vector<const SolutionResult*> order;
  order.reserve(solutions.size());
  for (const SolutionResult& solution : solutions) order.push_back(&solution);
  std::ranges::stable_sort(order, std::greater(), [](const SolutionResult* solution) {
    const Score score = score_of(*solution);
    return std::tuple(score.correct.has_value(), score.score, score.pass_fraction);
  });
  return order;
}

int exit_status(const std::vector<KernelResult>& kernels) {
  if (std::ranges::any_of(kernels, &KernelResult::at_fault)) return 2;
  bool any_ran = false;
  for (const KernelResult& kernel : kernels) {
    for (const SolutionResult& solution : kernel.solutions) {
      const std::optional<bool> correct = score_of(solution).correct;
      if (correct == false) return 1;
      any_ran |= correct.has_value();
    }
  }
  return any_ran ? 0 : 2;
}

}  // namespace assay::kernel
