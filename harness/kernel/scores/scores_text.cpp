#include <algorithm>

#include "base/text.h"
#include "kernel/scores/feedback.h"
#include "kernel/scores/score.h"
#include "kernel/scores/scores.h"

namespace assay::kernel {
namespace {

constexpr size_t kMostWorkloadRows = 12;

std::string speedup_text(double speedup) {
  return fmt::format("{:.{}f}x", speedup, speedup < 0.1 ? 4 : 2);
}

// With its language, if the name alone could mean another.
std::string shown_name(const SolutionResult& solution, const KernelResult& kernel) {
  const bool shared =
      std::ranges::count(kernel.solutions, solution.name, &SolutionResult::name) > 1;
  return one_line(solution.name) + (shared ? fmt::format(" ({})", name_of(solution.language)) : "");
}

std::string range_text(double speedup, double noise) {
  const int digits = speedup < 0.1 ? 4 : 2;
  return fmt::format("[{:.{}f}, {:.{}f}]", speedup / noise, digits, speedup * noise, digits);
}

// Says so if the noise could explain its distance from the reference, or from the one ranked above.
std::string tie_note(const Score& score, const SolutionResult* above, const KernelResult& kernel) {
  if (!*score.correct || score.noise == 0) return "";
  const auto ties = [&](double other, double noise) {
    return std::max(score.score / other, other / score.score) <= noise;
  };
  std::vector<std::string> tied;
  if (ties(1, score.noise)) tied.emplace_back("the reference's");
  if (above) {
    const Score better = score_of(*above);
    if (ties(better.score, score.noise * better.noise)) {
      tied.push_back("that of " + shown_name(*above, kernel));
    }
  }
  if (tied.empty()) return "";
  return "        within the noise: its speed cannot be told from " + join(tied, " or ") + "\n";
}

std::string workload_rows(const SolutionResult& solution, const std::vector<Workload>& workloads) {
  size_t width = 0;
  for (const Workload& workload : workloads) width = std::max(width, workload.label().size());
  std::string text;
  size_t rows = 0;
  for (size_t i = 0; i < solution.evaluations.size(); ++i) {
    const Evaluation& evaluation = solution.evaluations[i];
    if (!evaluation.passed() || ++rows > kMostWorkloadRows) continue;
    const double bandwidth = static_cast<double>(workloads[i].bytes()) / evaluation.seconds;
    text += fmt::format("        {:<{}}  {:>8}  {:>8}", workloads[i].label(), width,
                        format_seconds(evaluation.seconds), speedup_text(evaluation.speedup()));
    if (evaluation.noise > 0) {
      text += fmt::format(" {:<14}", range_text(evaluation.speedup(), evaluation.noise));
    }
    text += fmt::format("  {:>7.1f} GB/s", bandwidth / 1e9);
    if (const double rate = workloads[i].flops / evaluation.seconds; rate > 0) {
      text += rate < 1e12 ? fmt::format("  {:>6.4g} GFLOP/s", rate / 1e9)
                          : fmt::format("  {:>6.4g} TFLOP/s", rate / 1e12);
    } else if (solution.copy_bandwidth > 0) {
      text += fmt::format("  {:>3.0f}% of copy", 100 * bandwidth / solution.copy_bandwidth);
    }
    text += fmt::format("  max abs {:.2g}, rel {:.2g}\n", evaluation.correctness.max_abs,
                        evaluation.correctness.max_rel);
  }
  if (rows > kMostWorkloadRows) {
    text += fmt::format("        and {} more; --json has them all\n", rows - kMostWorkloadRows);
  }
  return text;
}

std::string ranking_text(const KernelResult& kernel,
                         const std::vector<const SolutionResult*>& order, const Palette& palette) {
  const SolutionResult& best = *order.front();
  std::string text = palette.strong(kernel.definition) + " on " + best.hardware;
  if (best.copy_bandwidth > 0) text += fmt::format(", copy {:.0f} GB/s", best.copy_bandwidth / 1e9);
  text += fmt::format(", seed {}\n", kernel.seed);

  size_t width = std::string_view("solution").size();
  for (const SolutionResult* solution : order) {
    width = std::max(width, shown_name(*solution, kernel).size());
  }
  text += palette.faint(fmt::format("  rank  {:<{}}  {:>7}  {:>8}  {:>8}", "solution", width,
                                    "passed", "speedup", "score")) +
          "\n";
  size_t rank = 0;
  const SolutionResult* above = nullptr;
  for (const SolutionResult* solution : order) {
    const Score score = score_of(*solution);
    const std::string name = fmt::format("{:<{}}", shown_name(*solution, kernel), width);
    text += fmt::format("  {:>4}  {}  {:>7}  {:>8}  {:>8.4g}\n",
                        *score.correct ? std::to_string(++rank) : "-",
                        *score.correct ? palette.good(name) : palette.bad(name),
                        fmt::format("{}/{}", score.passed, solution->evaluations.size()),
                        score.speedup ? speedup_text(*score.speedup) : "-", score.score);
    text += workload_rows(*solution, kernel.workloads) + tie_note(score, above, kernel);
    above = solution;
    const std::string feedback = feedback_of(*solution, kernel.workloads);
    if (!feedback.empty()) text += "        " + replace_all(feedback, "\n", "\n        ") + "\n";
  }
  return text + "\n";
}

}  // namespace

std::string scores_text(const KernelResult& kernel, const Palette& palette) {
  std::string text;
  for (const bool on_gpu : {false, true}) {
    std::vector<const SolutionResult*> order = ranked(kernel.solutions);
    std::erase_if(order, [&](const SolutionResult* solution) {
      return solution->not_run || solution->on_gpu != on_gpu;
    });
    if (!order.empty()) text += ranking_text(kernel, order, palette);
  }
  std::string not_run;
  if (!text.empty() && !kernel.skipped.empty()) {
    not_run = fmt::format("{} {}: {}, for an absent tensor file such as {}\n", kernel.definition,
                          palette.caution("not run"), count_of(kernel.skipped.size(), "workload"),
                          one_line(*kernel.skipped[0].absent));
  }
  for (const SolutionResult& solution : kernel.solutions) {
    if (!solution.not_run) continue;
    not_run += fmt::format("{}/{} {}: {}\n", kernel.definition, shown_name(solution, kernel),
                           palette.caution("not run"), *solution.not_run);
  }
  return text + not_run + (not_run.empty() ? "" : "\n");
}

std::string scores_summary(const std::vector<KernelResult>& kernels) {
  size_t correct = 0;
  size_t incorrect = 0;
  size_t not_run = 0;
  for (const KernelResult& kernel : kernels) {
    for (const SolutionResult& solution : kernel.solutions) {
      const std::optional<bool> verdict = score_of(solution).correct;
      ++(!verdict ? not_run : *verdict ? correct : incorrect);
    }
  }
  std::string text = fmt::format("{} correct", correct);
  if (incorrect > 0) text += fmt::format(", {} incorrect", incorrect);
  if (not_run > 0) text += fmt::format(", {} not run", not_run);
  return text + "\n";
}

}  // namespace assay::kernel
