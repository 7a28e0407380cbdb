// A kernel is a benchmark, each of its workloads a mode, and each solution a candidate.
#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "base/version.h"
#include "kernel/scores/feedback.h"
#include "kernel/scores/score.h"
#include "kernel/scores/scores.h"
#include "kernel/scores/summary.h"
#include "timing/speedup.h"

namespace assay::kernel {
namespace {

MetricTiming metric_of(const Metric& metric, const Speed& speed) {
  Estimate estimate = {.speedup = speed.speedup(),
                       .low = speed.speedup() / speed.noise,
                       .high = speed.speedup() * speed.noise,
                       .reference = speed.reference_seconds,
                       .candidate = speed.seconds};
  constexpr double kSameWithinPercent = 10;
  estimate.change =
      change_of(estimate, estimate.low > 1 || estimate.high < 1 ? 0 : kSameWithinPercent);
  return {.metric = metric, .estimate = estimate};
}

void judge_result(const Evaluation& evaluation, Result& result) {
  if (!evaluation.no_score.empty()) {
    result.verdict = Verdict::kError;
    result.status = kStatusTrouble;
    result.reason = result.signature = evaluation.no_score;
  } else if (evaluation.failed()) {
    const bool has_results = evaluation.status == Status::kIncorrectNumerical ||
                             evaluation.status == Status::kIncorrectShape ||
                             evaluation.status == Status::kIncorrectDtype;
    result.verdict = has_results ? Verdict::kMismatch : Verdict::kCandidateFailed;
    result.status = kStatusFailed;
    result.reason = fmt::format("{}: {}", name_of(evaluation.status), evaluation.reason);
    result.signature = name_of(evaluation.status);
    result.log = evaluation.log;
  } else {
    result.reason = accuracy_of(evaluation);
  }
  if (!evaluation.passed() || !evaluation.speed) return;
  Timing& timing = result.timing.emplace();
  timing.metrics.push_back(
      metric_of(evaluation.host_speed ? Metric::kGpu : Metric::kWall, evaluation.speed));
  if (evaluation.host_speed)
    timing.metrics.push_back(metric_of(Metric::kWall, evaluation.host_speed));
}

void add_results(const KernelResult& kernel, const SolutionResult& solution, Report& report) {
  const std::string name = shown_name(solution, kernel);
  if (std::ranges::count(report.candidates, name) == 0) report.candidates.push_back(name);
  if (!contains(report.hardware, solution.hardware))
    report.hardware += (report.hardware.empty() ? "" : ", ") + solution.hardware;
  const Result blank = {.benchmark = kernel.definition, .mode = "all", .candidate = name};
  if (solution.not_run) {
    Result& result = report.results.emplace_back(blank);
    const bool is_trouble = kernel.at_fault || !kernel.unjudged.empty();
    result.verdict = is_trouble ? Verdict::kError : Verdict::kSkipped;
    result.status = is_trouble ? kStatusTrouble : kStatusOk;
    result.reason = *solution.not_run;
  }
  const bool is_timed = score_of(solution).speed.has_value();
  for (size_t i = 0; i < solution.evaluations.size(); ++i) {
    Result& result = report.results.emplace_back(blank);
    result.mode = kernel.workloads[i].uuid;
    result.wants_timing = is_timed;
    judge_result(solution.evaluations[i], result);
    if (result.verdict == Verdict::kError && kernel.form == Form::kOperator &&
        why_not_judged(kernel).empty()) {
      result.verdict = Verdict::kSkipped;
      result.status = kStatusOk;
    }
    if (result.timing && solution.is_scored_by_host) std::ranges::reverse(result.timing->metrics);
    if (!solution.evaluations[i].passed()) continue;
    for (const std::string& text : solution.evaluations[i].warnings)
      result.warnings.push_back({WarningKind::kKernel, text});
    for (const std::string& text : remarks_on(solution, kernel.workloads))
      result.warnings.push_back({WarningKind::kKernel, text});
  }
}

}  // namespace

Report scores_report(const std::vector<KernelResult>& kernels) {
  Report report = {.assay_version = std::string(assay_version()), .reference = "reference"};
  for (const KernelResult& kernel : kernels) {
    for (const RankedSolution& one : ranked(kernel.solutions))
      add_results(kernel, *one.solution, report);
    if (!kernel.solutions.empty()) continue;
    report.results.push_back({.benchmark = kernel.definition,
                              .mode = "all",
                              .verdict = Verdict::kCandidateFailed,
                              .status = kStatusFailed,
                              .reason = "it has no solution"});
  }
  std::ranges::stable_sort(report.results, {},
                           [](const Result& one) { return std::tie(one.benchmark, one.mode); });
  return report;
}

}  // namespace assay::kernel
