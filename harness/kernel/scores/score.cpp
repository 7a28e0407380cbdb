#include "kernel/scores/score.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include "kernel/scores/summary.h"
#include "model/verdict.h"

namespace assay::kernel {
namespace {

std::optional<MeanSpeed> mean_of(const SolutionResult& solution, Speed Evaluation::*clock) {
  double speedups = 0;
  double noises = 0;
  double count = 0;
  for (const Evaluation& evaluation : solution.evaluations) {
    const Speed& speed = evaluation.*clock;
    if (!evaluation.passed() || !speed) continue;
    speedups += std::log(speed.speedup());
    noises += std::log(speed.noise);
    ++count;
  }
  if (count == 0) return std::nullopt;
  return MeanSpeed{std::exp(speedups / count), std::exp(noises / count)};
}

// `order` has the timed and correct solutions of one device, the highest score first. Solutions
// whose scores tie are sorted by the host's time, and share a rank unless that clearly differs.
void give_ranks(const std::vector<RankedSolution*>& order) {
  const auto on_host = [](const RankedSolution& one) {
    return one.score.host_speed.value_or(*one.score.speed);
  };
  for (size_t first = 0; first < order.size();) {
    std::vector<RankedSolution> tied;
    const MeanSpeed best = *order[first]->score.speed;
    for (size_t i = first; i < order.size() && order[i]->score.speed->ties_with(best); ++i)
      tied.push_back(*order[i]);
    std::ranges::stable_sort(tied, std::greater(),
                             [&](const RankedSolution& one) { return on_host(one).speedup; });
    size_t leader = 0;
    for (size_t i = 0; i < tied.size(); ++i) {
      // Two processes that launch the same kernel can differ by more than their calls show.
      constexpr double kClearlyLonger = 1.5;
      MeanSpeed fastest = on_host(tied[leader]);
      fastest.noise *= kClearlyLonger;
      if (!on_host(tied[i]).ties_with(fastest)) leader = i;
      *order[first + i] = tied[i];
      order[first + i]->rank = first + leader + 1;
    }
    first += tied.size();
  }
}

}  // namespace

bool MeanSpeed::ties_with(const MeanSpeed& other) const {
  return std::max(speedup / other.speedup, other.speedup / speedup) <= noise * other.noise;
}

Score score_of(const SolutionResult& solution) {
  Score score;
  score.passed = std::ranges::count_if(solution.evaluations, &Evaluation::passed);
  score.judged = score.passed + std::ranges::count_if(solution.evaluations, &Evaluation::failed);
  if (score.judged == 0) return score;
  score.correct = score.passed == score.judged;
  score.pass_fraction = static_cast<double>(score.passed) / static_cast<double>(score.judged);
  score.speed = mean_of(solution, &Evaluation::speed);
  score.host_speed = mean_of(solution, &Evaluation::host_speed);
  if (solution.is_scored_by_host && score.host_speed) score.speed = score.host_speed;
  if (*score.correct && score.speed) score.score = score.speed->speedup;
  return score;
}

std::optional<bool> upstream_verdict(const KernelResult& kernel, const SolutionResult& solution) {
  if (!kernel.has_upstream || !score_of(solution).correct) return std::nullopt;
  return std::ranges::all_of(solution.evaluations, [](const Evaluation& one) {
    return one.upstream_correct || !one.no_score.empty();
  });
}

std::optional<bool> was_sanitized(const SolutionResult& solution) {
  std::optional<bool> all;
  for (const Evaluation& evaluation : solution.evaluations) {
    if (evaluation.sanitized) all = all.value_or(true) && *evaluation.sanitized;
  }
  return all;
}

bool only_calls_reference(const SolutionResult& solution) {
  return score_of(solution).correct == true &&
         std::ranges::all_of(solution.evaluations, [](const Evaluation& one) {
           return one.calls_reference || !one.passed();
         });
}

std::vector<RankedSolution> ranked(const std::vector<SolutionResult>& solutions) {
  std::vector<RankedSolution> order;
  order.reserve(solutions.size());
  for (const SolutionResult& solution : solutions) order.push_back({&solution, score_of(solution)});
  std::ranges::stable_sort(order, std::greater(), [](const RankedSolution& one) {
    return std::tuple(one.score.correct.has_value(), one.score.score, one.score.pass_fraction);
  });
  for (const bool on_gpu : {false, true}) {
    std::vector<RankedSolution*> scored;
    for (RankedSolution& one : order) {
      if (one.score.score > 0 && one.solution->on_gpu == on_gpu) scored.push_back(&one);
    }
    give_ranks(scored);
  }
  return order;
}

std::optional<std::string> first_without_score(const KernelResult& kernel) {
  for (const SolutionResult& solution : kernel.solutions) {
    for (size_t i = 0; i < solution.evaluations.size(); ++i) {
      const std::string& why = solution.evaluations[i].no_score;
      if (!why.empty()) return kernel.workloads[i].label() + " gives no score: " + why;
    }
  }
  return std::nullopt;
}

int exit_status(const std::vector<KernelResult>& kernels) {
  bool any_ran = false;
  bool any_wrong = false;
  for (const KernelResult& kernel : kernels) {
    // An operator is judged by its samples together.
    if (kernel.at_fault ||
        (kernel.form == Form::kDefinition ? first_without_score(kernel).has_value()
                                          : !why_not_judged(kernel).empty()))
      return kStatusTrouble;
    any_wrong |= kernel.solutions.empty();
    for (const SolutionResult& solution : kernel.solutions) {
      const std::optional<bool> correct = score_of(solution).correct;
      any_wrong |= correct == false;
      any_ran |= correct.has_value();
    }
  }
  if (any_wrong) return kStatusFailed;
  return any_ran ? kStatusOk : kStatusTrouble;
}

}  // namespace assay::kernel
