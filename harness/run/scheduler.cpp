#include "run/scheduler.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <numeric>
#include <utility>

#include "base/parallel.h"
#include "base/text.h"
#include "run/benchmark_run.h"
#include "run/suite_warnings.h"

namespace assay {
namespace {

class Scheduler {
 public:
  Scheduler(const Plan& plan, const RunFolder& folder, const RunListener& listener,
            CommandRunner& runner, IsSurprising is_surprising)
      : plan_(plan),
        listener_(listener),
        is_surprising_(std::move(is_surprising)),
        lab_(plan, {listener.progress, &runner}, folder),
        waiting_(plan.benchmarks.size()),
        results_(plan.benchmarks.size()) {}

  RunOutcome run() {
    try {
      check_all();
      time_the_rest();
    } catch (const Interrupted&) {
      give_up_the_rest("the run was interrupted");
    } catch (const std::runtime_error& error) {
      give_up_the_rest(one_line(error.what(), 600));
    }
    size_t count = 0;
    for (const std::vector<Result>& results : results_) count += results.size();
    outcome_.results.reserve(count);
    for (std::vector<Result>& results : results_)
      std::ranges::move(std::exchange(results, {}), std::back_inserter(outcome_.results));
    settle_and_announce(outcome_.results, plan_, listener_);
    for (const Warning& warning : warnings_.apply(plan_, outcome_.results))
      listener_.note(fmt::format("warning {}: {}", name_of(warning.kind), warning.message));
    return std::move(outcome_);
  }

 private:
  void check_all() {
    const FileLock machine =
        lock_machine(plan_.project, FileLock::Kind::kShared, listener_.progress);
    std::vector<size_t> order(waiting_.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_partition(order.begin(), order.end(),
                          [&](size_t index) { return lab_.leads_others(index); });
    parallel_for(order.size(), plan_.request.jobs, [&](size_t place) {
      throw_if_interrupted();
      waiting_[order[place]] = std::make_unique<BenchmarkRun>(lab_, order[place], is_surprising_);
      advance(order[place], &BenchmarkRun::check);
    });
    // Last, so that the second which each must wait has mostly passed.
    parallel_for(waiting_.size(), plan_.request.jobs, [&](size_t index) {
      if (waiting_[index] && waiting_[index]->needs_recheck())
        advance(index, &BenchmarkRun::recheck);
    });
  }

  void time_the_rest() {
    std::optional<FileLock> machine;
    for (size_t index = 0; index < waiting_.size(); ++index) {
      if (!waiting_[index]) continue;
      if (!machine)
        machine.emplace(
            lock_machine(plan_.project, FileLock::Kind::kExclusive, listener_.progress));
      advance(index, &BenchmarkRun::time);
    }
  }

  // Takes one step, and finishes the benchmark unless it has another to wait for.
  void advance(size_t index, void (BenchmarkRun::*step)()) {
    BenchmarkRun& run = *waiting_[index];
    try {
      (run.*step)();
      if (run.needs_recheck()) return;
      if (run.needs_timing()) return run.build_for_timing();
    } catch (const std::runtime_error& error) {
      run.give_up(one_line(error.what(), 600));
    }
    finish(index);
    announce_unsuspected(results_[index], listener_);
  }

  void give_up_the_rest(const std::string& reason) {
    for (size_t index = 0; index < waiting_.size(); ++index) {
      if (!results_[index].empty()) continue;
      if (!waiting_[index]) waiting_[index] = std::make_unique<BenchmarkRun>(lab_, index);
      waiting_[index]->give_up(reason);
      finish(index);
    }
  }

  void finish(size_t index) {
    const std::unique_ptr<BenchmarkRun> run = std::move(waiting_[index]);
    results_[index] = run->finish();
    lab_.count_benchmark_done();
    const std::lock_guard lock(mutex_);
    for (const ModeJudge& mode : run->judge().modes()) {
      if (mode.was_observed()) outcome_.captures.push_back(mode.captures());
    }
    warnings_.add(plan_.benchmarks[index], run->judge());
  }

  const Plan& plan_;
  const RunListener& listener_;
  IsSurprising is_surprising_;
  Lab lab_;
  std::vector<std::unique_ptr<BenchmarkRun>> waiting_;
  std::vector<std::vector<Result>> results_;

  std::mutex mutex_;
  RunOutcome outcome_;
  SuiteWarnings warnings_;
};

}  // namespace

RunOutcome run_plan(const Plan& plan, const RunFolder& folder, const RunListener& listener,
                    CommandRunner& runner, const IsSurprising& is_surprising) {
  return Scheduler(plan, folder, listener, runner, is_surprising).run();
}

}  // namespace assay
