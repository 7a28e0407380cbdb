#include "kernel/scores/summary.h"

#include <algorithm>
#include <cmath>

#include "kernel/scores/score.h"

namespace assay::kernel {

std::string why_not_judged(const KernelResult& kernel) {
  if (!kernel.unjudged.empty() || kernel.solutions.empty()) return kernel.unjudged;
  const auto is_judged = [](const SolutionResult& one) {
    return score_of(one).correct.has_value();
  };
  if (std::ranges::any_of(kernel.solutions, is_judged)) return "";
  return first_without_score(kernel).value_or(kernel.solutions.front().not_run.value_or(""));
}

UnitSummary summary_of(const std::vector<KernelResult>& kernels) {
  UnitSummary summary = {.units = kernels.size()};
  std::vector<double> speedups;
  bool is_timed = false;
  for (const KernelResult& kernel : kernels) {
    is_timed |= kernel.is_timed;
    summary.not_judged += !why_not_judged(kernel).empty();
    summary.unsolved += kernel.solutions.empty();
    const Score score = kernel.solutions.empty() ? Score() : score_of(kernel.solutions.front());
    summary.correct += score.correct == true;
    if (score.score > 0) speedups.push_back(score.score);
  }
  double logs = 0;
  for (const double speedup : speedups) logs += std::log(speedup);
  if (!speedups.empty()) summary.geomean = std::exp(logs / static_cast<double>(speedups.size()));
  if (!is_timed || summary.not_judged == summary.units) return summary;
  for (const double p : {0.0, 0.5, 0.8, 1.0, 1.5, 2.0}) {
    const auto faster =
        std::ranges::count_if(speedups, [&](double speedup) { return speedup > p; });
    summary.fast_p[p] =
        static_cast<double>(faster) / static_cast<double>(summary.units - summary.not_judged);
  }
  return summary;
}

}  // namespace assay::kernel
