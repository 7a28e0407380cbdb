#include "kernel/judge/judge_solution.h"

#include "base/text.h"
#include "kernel/judge/call_check.h"
#include "os/host.h"

namespace assay::kernel {
namespace {

// Makes the scheduled calls on one solution, in turns with the reference, until one fails.
class SolutionRun {
 public:
  SolutionRun(const Job& job, const Workload& workload, ReferenceRun& reference,
              const Library& solution, WorkerPool& workers)
      : job_(job),
        workload_(workload),
        results_(workload.results()),
        reference_(reference),
        on_gpu_(solution.on_gpu),
        runner_(job, workload, reference.stored_inputs(), solution, workers),
        stopwatch_(job, workload),
        figures_(results_.size()),
        ratios_(results_.size()) {}

  bool has_loaded() const { return has_loaded_; }

  Evaluation evaluate() {
    try {
      runner_.ensure_worker();
      has_loaded_ = true;
      // The other evaluator's verdict takes all the usual trials.
      for (size_t next = 0; next < reference_.calls().size();) {
        if (failure_ && (next >= job_.usual_trials() || !job_.has_upstream)) break;
        next = take_turn(next);
      }
      call_prefix_.clear();
      if (!failure_) pass();
    } catch (const CallFailure& failure) {
      note(failure);
    }
    if (failure_) {
      evaluation_.status = failure_->status;
      evaluation_.reason = failure_->reason;
      evaluation_.missing_module = failure_->missing_module;
    }
    evaluation_.upstream_correct = upstream_passes_ == job_.usual_trials();
    evaluation_.why_unmeasured = reference_.bounds().why_unmeasured();
    for (size_t i = 0; i < results_.size(); ++i) {
      accumulate(evaluation_.correctness, figures_[i]);
      if (ratios_[i].count > 0)
        evaluation_.error_ratio = std::max(evaluation_.error_ratio, ratios_[i].rms());
    }
    evaluation_.log = runner_.finish();
    evaluation_.timestamp = utc_now();
    return evaluation_;
  }

 private:
  // Only the first failure is kept.
  void note(CallFailure failure) {
    failure.reason = call_prefix_ + failure.reason;
    if (!failure_) failure_ = std::move(failure);
  }

  // Has the reference and then the solution make the calls of the turn that starts at `first`, and
  // checks them. Returns the index of the next turn's first call.
  size_t take_turn(size_t first) {
    const size_t end = reference_.take_turn(first, runner_);
    if (reference_.answers(first).is_left_out) return end;
    std::vector<CallOutcome> outcomes;
    for (size_t index = first; index < end && (index == first || !failure_); ++index) {
      call_prefix_ = "in " + reference_.calls()[index].label() + ", ";
      const CallOutcome& outcome = outcomes.emplace_back(runner_.run(reference_.calls()[index]));
      if (job_.has_upstream && index < job_.usual_trials())
        upstream_passes_ += passes_upstream(job_, workload_, reference_.answers(index), outcome);
      try {
        runner_.check_memory();
      } catch (const CallFailure& failure) {
        note(failure);
      }
    }
    for (size_t i = 0; i < outcomes.size() && !failure_; ++i) check_outcome(first + i, outcomes[i]);
    return end;
  }

  void check_outcome(size_t index, const CallOutcome& outcome) {
    const Call& call = reference_.calls()[index];
    call_prefix_ = "in " + call.label() + ", ";
    CallCheck check = check_call(workload_, reference_.answers(index), outcome);
    // The first trial of a huge workload is measured only now, for its error ratio.
    if (check.wrong || (index == 0 && is_huge(workload_) && job_.is_measured))
      check = check_call(workload_, reference_.recheck(index, runner_), outcome);
    count(call, check);
    stopwatch_.add(call, outcome);
    if (index == 0) evaluation_.calls_reference = outcome.calls_reference;
    if (call.has_usual_inputs()) kernels_ = outcome.kernels;
  }

  void count(const Call& call, const CallCheck& check) {
    for (size_t i = 0; i < check.figures.size(); ++i) {
      // The errors on other inputs are of another size, and only one that is wrong is of interest.
      if (call.has_usual_inputs() || check.wrong) accumulate(figures_[i], check.figures[i]);
      if (check.wrong && check.ratios[i].count > 0) ratios_[i] = {};
      if (call.phase == Call::Phase::kUsual || check.wrong) ratios_[i].add(check.ratios[i]);
    }
    if (check.warning && evaluation_.warnings.empty())
      evaluation_.warnings.push_back(call_prefix_ + *check.warning);
    if (check.wrong) note({Status::kIncorrectNumerical, *check.wrong});
  }

  // Completes the evaluation of a solution whose calls were all right. It can still throw a
  // CallFailure, for times that cannot be true.
  void pass() {
    if (job_.is_timed) {
      stopwatch_.require_plausible();
      stopwatch_.compare_with(reference_.stopwatch(), on_gpu_, reference_.takes_turns(),
                              evaluation_);
    }
    evaluation_.status = Status::kPassed;
    std::ranges::copy(reference_.warnings(), std::back_inserter(evaluation_.warnings));
    constexpr size_t kMostKernels = 12;
    for (const std::string_view name : split_lines(kernels_)) {
      if (evaluation_.kernels.size() < kMostKernels)
        evaluation_.kernels.push_back(one_line(name, 80));
    }
    for (size_t i = 0; i < results_.size() && !job_.is_measured; ++i) {
      const double largest = reference_.bounds().usual_values(i).largest;
      if (!suggests_lower_precision(results_[i].dtype, figures_[i].max_abs, largest)) continue;
      evaluation_.warnings.push_back(fmt::format(
          "an error of {:.2g} in '{}', whose values reach {:.2g}, suggests a lower precision than "
          "{}; if that is not allowed, tighten 'tolerance'",
          figures_[i].max_abs, results_[i].name, largest, name_of(results_[i].dtype)));
      break;
    }
  }

  const Job& job_;
  const Workload& workload_;
  std::vector<Tensor> results_;
  ReferenceRun& reference_;
  bool on_gpu_;
  Runner runner_;
  Stopwatch stopwatch_;
  std::vector<Correctness> figures_;  // these two are for each result
  std::vector<ErrorLevel> ratios_;
  size_t upstream_passes_ = 0;
  bool has_loaded_ = false;
  std::string call_prefix_;  // "in trial 2, ", which starts a reason
  std::string kernels_;
  std::optional<CallFailure> failure_;
  Evaluation evaluation_;
};

}  // namespace

Evaluation judge_solution(const Job& job, const Workload& workload, ReferenceRun& reference,
                          const Library& solution, WorkerPool& workers,
                          std::optional<Evaluation>& unloadable) {
  if (unloadable) return *unloadable;
  SolutionRun run(job, workload, reference, solution, workers);
  Evaluation evaluation = run.evaluate();
  if (!run.has_loaded()) unloadable = evaluation;
  return evaluation;
}

}  // namespace assay::kernel
