#include <algorithm>

#include "base/text.h"
#include "kernel/scores/feedback.h"
#include "kernel/scores/score.h"
#include "kernel/scores/scores.h"
#include "kernel/scores/summary.h"

namespace assay::kernel {
namespace {

constexpr size_t kMostWorkloadRows = 12;

std::string speedup_text(double speedup) {
  return fmt::format("{:.{}f}x", speedup, speedup < 0.1 ? 4 : 2);
}

std::string speed_text(const Speed& speed) {
  const double speedup = speed.speedup();
  const int digits = speedup < 0.1 ? 4 : 2;
  const std::string range = fmt::format("[{:.{}f}, {:.{}f}]", speedup / speed.noise, digits,
                                        speedup * speed.noise, digits);
  return fmt::format("  {:>8}  {:>8} {:<14}", format_seconds(speed.seconds), speedup_text(speedup),
                     range);
}

std::string without_padding(const std::string& text) { return text.substr(0, text.rfind(']') + 1); }

std::string rate_text(const Workload& workload, double seconds, double copy_bandwidth) {
  const double bandwidth = static_cast<double>(workload.bytes()) / seconds;
  std::string text = fmt::format("  {:>7.1f} GB/s", bandwidth / 1e9);
  if (const double rate = workload.flops / seconds; rate > 0) {
    text += rate < 1e12 ? fmt::format("  {:>6.4g} GFLOP/s", rate / 1e9)
                        : fmt::format("  {:>6.4g} TFLOP/s", rate / 1e12);
  } else if (copy_bandwidth > 0) {
    text += fmt::format("  {:>3.0f}% of copy", 100 * bandwidth / copy_bandwidth);
  }
  return text;
}

std::string workload_rows(const SolutionResult& solution, const std::vector<Workload>& workloads) {
  size_t width = 0;
  for (const Workload& workload : workloads) width = std::max(width, workload.label().size());
  std::string text;
  size_t rows = 0;
  for (size_t i = 0; i < solution.evaluations.size(); ++i) {
    const Evaluation& evaluation = solution.evaluations[i];
    if (!evaluation.passed() || ++rows > kMostWorkloadRows) continue;
    text += fmt::format("        {:<{}}", workloads[i].label(), width);
    if (const Speed& speed = evaluation.speed)
      text += speed_text(speed) + rate_text(workloads[i], speed.seconds, solution.copy_bandwidth);
    text += "  " + accuracy_of(evaluation) + "\n";
    if (evaluation.host_speed)
      text += fmt::format("        {:>{}}{}\n", "host", width,
                          without_padding(speed_text(evaluation.host_speed)));
  }
  if (rows > kMostWorkloadRows) {
    text += fmt::format("        and {} more; --json has them all\n", rows - kMostWorkloadRows);
  }
  return text;
}

std::string kernels_note(const SolutionResult& solution) {
  constexpr size_t kMostNames = 4;
  std::vector<std::string> launched;
  for (const Evaluation& evaluation : solution.evaluations) {
    for (const std::string& name : evaluation.kernels) {
      if (std::ranges::count(launched, name) == 0) launched.push_back(name);
    }
  }
  if (launched.empty()) return "";
  const size_t more = launched.size() - std::min(launched.size(), kMostNames);
  launched.resize(launched.size() - more);
  return fmt::format("        launches {}{}\n", join(launched, ", "),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

// A note if the noise could explain the solution's distance from the reference, or from the one
// ranked above it.
std::string tie_note(const RankedSolution& one, const RankedSolution* above,
                     const KernelResult& kernel) {
  if (one.rank == 0) return "";
  std::vector<std::string> tied;
  if (one.score.speed->ties_with({})) tied.emplace_back("the reference's");
  if (above && one.score.speed->ties_with(*above->score.speed))
    tied.push_back("that of " + shown_name(*above->solution, kernel));
  if (tied.empty()) return "";
  return fmt::format("        within the noise: its speed {}cannot be told from {}\n",
                     one.solution->on_gpu && !one.solution->is_scored_by_host ? "on the GPU " : "",
                     join(tied, " or "));
}

std::string_view upstream_name(Form form) {
  if (form == Form::kProblem) return "KernelBench";
  return form == Form::kOperator ? "BackendBench" : "FlashInfer-Bench";
}

// The solution's feedback, indented, and a note if it fails here but would pass upstream.
std::string feedback_rows(const KernelResult& kernel, const SolutionResult& solution) {
  std::string text;
  const std::string feedback = feedback_of(solution, kernel.workloads);
  if (!feedback.empty()) text += "        " + replace_all(feedback, "\n", "\n        ") + "\n";
  if (upstream_verdict(kernel, solution) == true && score_of(solution).correct == false)
    text += fmt::format("        {}'s own tolerance would pass it\n", upstream_name(kernel.form));
  return text;
}

// One line for each solution, in place of a table: an operator that is not timed has nothing to
// rank by, and hundreds come together.
std::string checked_operator_text(const KernelResult& kernel, const Palette& palette) {
  std::string text;
  for (const SolutionResult& solution : kernel.solutions) {
    const Score score = score_of(solution);
    if (!score.correct) continue;
    const size_t left_out = kernel.refusals.size() + solution.evaluations.size() - score.judged;
    text += fmt::format("{} {} {}: {} of {} passed{}\n", palette.strong(kernel.definition),
                        shown_name(solution, kernel),
                        *score.correct ? palette.good("correct") : palette.bad("incorrect"),
                        score.passed, count_of(score.judged, "sample"),
                        left_out > 0 ? fmt::format(", {} left out", left_out) : "");
    text += feedback_rows(kernel, solution);
  }
  return text;
}

std::string units_summary(const std::vector<KernelResult>& kernels) {
  const UnitSummary summary = summary_of(kernels);
  std::string text = fmt::format("{} of {} correct, by the first solution of each", summary.correct,
                                 count_of(summary.units, name_of(kernels.front().form)));
  if (summary.unsolved > 0) text += fmt::format("; {} with no solution", summary.unsolved);
  if (summary.not_judged > 0) text += fmt::format("; {} not judged", summary.not_judged);
  if (summary.geomean) text += "; mean speedup " + speedup_text(*summary.geomean);
  text += fmt::format("; seed {}\n", kernels.front().seed);
  std::vector<std::string> shares;
  for (const auto& [p, share] : summary.fast_p)
    shares.push_back(fmt::format("fast_{:g} {:.2f}", p, share));
  return shares.empty() ? text : text + join(shares, ", ") + "\n";
}

// The notes that hold for the reference, and so for all solutions alike.
std::string reference_notes(const KernelResult& kernel, const std::vector<RankedSolution>& order) {
  std::vector<std::string> notes;
  const auto add = [&](const std::string& note) {
    if (notes.size() < kMostWorkloadRows && std::ranges::count(notes, note) == 0)
      notes.push_back(note);
  };
  for (const RankedSolution& one : order) {
    for (size_t i = 0; i < one.solution->evaluations.size(); ++i) {
      const Evaluation& evaluation = one.solution->evaluations[i];
      if (!evaluation.no_score.empty())
        add(fmt::format("  {} gives no score: {}\n", kernel.workloads[i].label(),
                        evaluation.no_score));
      if (!evaluation.why_unmeasured.empty())
        add(fmt::format(
            "  the tolerance is some units in the last place, and was not measured: {}\n",
            evaluation.why_unmeasured));
    }
  }
  return join(notes, "");
}

std::string ranking_text(const KernelResult& kernel, const std::vector<RankedSolution>& order,
                         const Palette& palette) {
  const SolutionResult& best = *order.front().solution;
  std::string text = palette.strong(kernel.definition) + " on " + best.hardware;
  if (best.copy_bandwidth > 0) text += fmt::format(", copy {:.0f} GB/s", best.copy_bandwidth / 1e9);
  text += fmt::format(", seed {}\n", kernel.seed) + reference_notes(kernel, order);

  size_t width = std::string_view("solution").size();
  for (const RankedSolution& one : order)
    width = std::max(width, shown_name(*one.solution, kernel).size());
  text += palette.faint(fmt::format("  rank  {:<{}}  {:>7}  {:>8}  {:>8}", "solution", width,
                                    "passed", "speedup", "score")) +
          "\n";
  const RankedSolution* above = nullptr;
  for (const RankedSolution& one : order) {
    const auto& [solution, score, rank] = one;
    std::string name = fmt::format("{:<{}}", shown_name(*solution, kernel), width);
    if (score.correct) name = *score.correct ? palette.good(name) : palette.bad(name);
    text += fmt::format(
        "  {:>4}  {}  {:>7}  {:>8}  {:>8}\n", rank > 0 ? std::to_string(rank) : "-", name,
        fmt::format("{}/{}", score.passed, score.judged),
        score.speed ? speedup_text(score.speed->speedup) : "-",
        score.correct == false || score.speed ? fmt::format("{:.4g}", score.score) : "-");
    text += workload_rows(*solution, kernel.workloads) + kernels_note(*solution) +
            tie_note(one, above, kernel) + feedback_rows(kernel, *solution);
    above = &one;
  }
  return text + "\n";
}

}  // namespace

std::string scores_text(const KernelResult& kernel, const Palette& palette) {
  if (const std::string why = why_not_judged(kernel);
      kernel.form != Form::kDefinition && !why.empty())
    return fmt::format("{} {}: {}\n", palette.strong(kernel.definition),
                       palette.caution("not judged"), why);
  if (kernel.form == Form::kOperator && !kernel.is_timed)
    return checked_operator_text(kernel, palette);
  std::string text;
  for (const bool on_gpu : {false, true}) {
    std::vector<RankedSolution> order = ranked(kernel.solutions);
    std::erase_if(order, [&](const RankedSolution& one) {
      return one.solution->not_run || one.solution->on_gpu != on_gpu;
    });
    if (!order.empty()) text += ranking_text(kernel, order, palette);
  }
  std::string not_run;
  for (const auto& [uuid, reason] : kernel.refusals)
    not_run +=
        fmt::format("{} {} {}: {}\n", kernel.definition, uuid, palette.caution("left out"), reason);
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
  size_t unscored = 0;
  for (const KernelResult& kernel : kernels) {
    for (const SolutionResult& solution : kernel.solutions) {
      const std::optional<bool> verdict = score_of(solution).correct;
      if (solution.not_run) {
        ++not_run;
      } else if (!verdict) {
        ++unscored;
      } else {
        ++(*verdict ? correct : incorrect);
      }
    }
  }
  std::string text = fmt::format("{} correct", correct);
  if (incorrect > 0) text += fmt::format(", {} incorrect", incorrect);
  if (unscored > 0) text += fmt::format(", {} not judged", unscored);
  if (not_run > 0) text += fmt::format(", {} not run", not_run);
  const bool has_units = !kernels.empty() && kernels.front().form != Form::kDefinition;
  return text + "\n" + (has_units ? units_summary(kernels) : "");
}

}  // namespace assay::kernel
