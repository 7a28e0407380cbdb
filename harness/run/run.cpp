#include "run/run.h"

#include <algorithm>
#include <chrono>
#include <mutex>

#include "base/parallel.h"
#include "os/files.h"
#include "os/host.h"
#include "os/interrupt.h"
#include "run/benchmark_run.h"
#include "store/runs.h"

namespace assay {
namespace {

class Run {
 public:
  Run(const Plan& plan, const RunFolder& folder, const RunListener& listener, CommandRunner& runner)
      : plan_(plan),
        folder_(folder),
        listener_(listener),
        jobs_(plan.request.jobs, plan.benchmarks.size(), listener.progress),
        executor_(plan.project, runner, jobs_),
        // With benchmarks to spare, each thread has its own, and more threads would only cost time.
        context_{executor_, folder.path(), plan.reference(),
                 plan.benchmarks.size() < 16 * plan.request.jobs ? plan.request.jobs : 1},
        waiting_(plan.benchmarks.size()),
        results_(plan.benchmarks.size()) {}

  std::vector<Result> execute() {
    {
      const FileLock machine =
          take_machine(plan_.project, FileLock::Kind::kShared, listener_.progress);
      parallel_for(waiting_.size(), plan_.request.jobs, [&](size_t index) {
        waiting_[index] = std::make_unique<BenchmarkRun>(plan_, index, context_);
        waiting_[index]->check();
        if (!waiting_[index]->needs_recheck()) finish_or_ready_for_timing(index);
      });
      // Last, so that the second which each must wait has mostly passed.
      parallel_for(waiting_.size(), plan_.request.jobs, [&](size_t index) {
        if (!waiting_[index] || !waiting_[index]->needs_recheck()) return;
        waiting_[index]->recheck();
        finish_or_ready_for_timing(index);
      });
    }
    time_the_rest();
    folder_.save(captures_);
    std::vector<Result> all;
    for (std::vector<Result>& results : results_)
      std::ranges::move(results, std::back_inserter(all));
    warn_of_dead_defaults(all);
    return all;
  }

 private:
  void finish_or_ready_for_timing(size_t index) {
    if (!waiting_[index]->needs_timing()) return finish(index);
    waiting_[index]->build_for_timing();
  }

  void time_the_rest() {
    std::optional<FileLock> machine;
    for (size_t index = 0; index < waiting_.size(); ++index) {
      if (!waiting_[index]) continue;
      if (!machine)
        machine.emplace(
            take_machine(plan_.project, FileLock::Kind::kExclusive, listener_.progress));
      waiting_[index]->time();
      finish(index);
    }
  }

  void finish(size_t index) {
    const std::unique_ptr<BenchmarkRun> run = std::move(waiting_[index]);
    results_[index] = run->judge().results();
    run->tidy(results_[index]);
    jobs_.count_benchmark_done();
    listener_.judged(results_[index]);

    const std::lock_guard lock(mutex_);
    for (const ModeJudge& mode : run->judge().modes()) {
      if (mode.was_observed()) captures_.push_back(mode.captures());
    }
    for (const auto& [step, used] : run->judge().step_uses()) {
      if (step->where.file == plan_.benchmarks[index].file) continue;
      bool& used_anywhere = default_steps_[dead_step_warning(*step).message];
      used_anywhere = used_anywhere || used;
    }
  }

  // Said once, with the first result that the steps were applied to. A shard cannot tell.
  void warn_of_dead_defaults(std::vector<Result>& results) const {
    const auto first =
        std::ranges::find_if(results, [](const Result& result) { return !result.steps.empty(); });
    if (first == results.end() || plan_.request.shard) return;
    for (const auto& [message, used] : default_steps_) {
      if (used) continue;
      first->warnings.push_back({"dead-step", message});
      listener_.note("warning: " + message);
    }
  }

  const Plan& plan_;
  const RunFolder& folder_;
  const RunListener& listener_;
  Jobs jobs_;
  Executor executor_;
  RunContext context_;
  std::vector<std::unique_ptr<BenchmarkRun>> waiting_;
  std::vector<std::vector<Result>> results_;
  std::mutex mutex_;
  std::vector<ModeCaptures> captures_;
  std::map<std::string, bool> default_steps_;  // by the warning that each would get
};

}  // namespace

Report run_benchmarks(Plan plan, const std::optional<std::string>& parent,
                      const RunListener& listener, CommandRunner& runner) {
  const auto start = std::chrono::steady_clock::now();
  catch_interrupts();
  probe_variants(plan);
  if (!parent) make_room(plan.project, plan.suite);
  Report report = start_report(plan);
  const RunFolder folder(
      plan.project.state,
      parent ? fmt::format("{}/shard-{}", *parent, report.shard->index) : report.run);
  report.folders = {folder.name()};
  listener.started(plan, report);
  report.results = Run(plan, folder, listener, runner).execute();
  report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (!parent) record_run(plan.project, plan.suite, report);
  return report;
}

void make_room(const Project& project, const Suite& suite) {
  make_state_folder(project);

  // A history that cannot be used should say so now, not after hours of work.
  clear_old_runs(project.state, History(project.state), suite.keep_runs);
}

void record_run(const Project& project, const Suite& suite, const Report& report) {
  make_state_folder(project);
  History history(project.state);
  history.record(report, std::max(suite.keep_history, suite.keep_runs));
  clear_old_runs(project.state, history, suite.keep_runs);
}

}  // namespace assay
