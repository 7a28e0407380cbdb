#include "kernel/judge/judge.h"

#include <sys/prctl.h>

#include "kernel/judge/answers.h"
#include "kernel/judge/doubts.h"
#include "kernel/judge/elements.h"
#include "kernel/judge/job_file.h"
#include "kernel/judge/machine.h"
#include "kernel/judge/output_checker.h"
#include "kernel/judge/reference_turns.h"
#include "kernel/judge/stopwatch.h"
#include "os/files.h"
#include "os/host.h"

namespace assay::kernel {
namespace {

// A solution that does not load would take as long to fail again, so `unloadable` keeps that.
Evaluation judge_solution(const Job& job, const Workload& workload, const Answers& answers,
                          const Library& solution, WorkerPool& workers,
                          std::optional<Evaluation>& unloadable) {
  Runner runner(job, workload, answers.stored, solution, workers);
  std::optional<ReferenceTurns> turns;
  Evaluation evaluation;
  Stopwatch stopwatch(workload);
  OutputChecker checker(workload);
  std::string moment;
  bool loaded = false;
  try {
    runner.load();
    loaded = true;
    if (takes_turns(job, workload, answers, solution))
      turns.emplace(job, workload, answers, workers);
    for (size_t i = 0; i < answers.calls.size(); ++i) {
      const Call& call = answers.calls[i];
      moment = "in " + call.label() + ", ";
      if (turns) turns->take(i, runner);
      const CallOutcome outcome = runner.run(call);
      if (const auto wrong = checker.check(call, answers.outputs[i], outcome)) {
        throw CallFailure{Status::kIncorrectNumerical, *wrong};
      }
      stopwatch.add(call, outcome);
    }
    moment.clear();
    if (const auto wrong = checker.check_stretches(job.tolerance)) {
      throw CallFailure{Status::kIncorrectNumerical, *wrong};
    }
    const CallTime time = stopwatch.time();
    const CallTime reference = turns ? turns->time() : answers.time;
    evaluation.seconds = time.seconds;
    evaluation.reference_seconds = reference.seconds;
    if (!solution.on_gpu) evaluation.noise = noise_of(reference, time, turns.has_value());
    evaluation.warnings = answers.doubts;
    for (const auto& warning :
         {doubt_about(workload, answers, checker.figures()), stopwatch.host_time_warning()}) {
      if (warning) evaluation.warnings.push_back(*warning);
    }
    evaluation.status = Status::kPassed;
  } catch (const CallFailure& failure) {
    evaluation.status = failure.status;
    evaluation.reason = moment + failure.reason;
    evaluation.missing_module = failure.missing_module;
  }
  for (const Correctness& figures : checker.figures()) accumulate(evaluation.correctness, figures);
  if (turns) turns->finish();
  evaluation.log = runner.finish();
  evaluation.timestamp = utc_now();
  if (!loaded) unloadable = evaluation;
  return evaluation;
}

void judge_workloads(const Job& job, const std::function<void(const std::string&)>& say) {
  WorkerPool workers(job);
  std::vector<std::optional<Evaluation>> unloadable(job.solutions.size());
  for (const Workload& workload : job.workloads) {
    const Answers answers = find_answers(job, workload, workers);
    for (size_t i = 0; i < job.solutions.size(); ++i) {
      say(start_message(job));
      say(evaluation_message(job, unloadable[i]
                                      ? *unloadable[i]
                                      : judge_solution(job, workload, answers, job.solutions[i],
                                                       workers, unloadable[i])));
    }
  }
}

}  // namespace

void judge_job(const fs::path& job_file, const std::function<void(const std::string&)>& say) {
  constexpr uint64_t kMostJobBytes = 10'000'000;
  const Job job = parse_job(read_file(job_file, kMostJobBytes));
  fs::remove(job_file);
  // Closes this process's memory and descriptors in /proc to other processes of the same user.
  ::prctl(PR_SET_DUMPABLE, 0);
  try {
    say(machine_message(job, job.solutions.empty() ? describe_machine(job) : Machine()));
    if (!job.solutions.empty()) judge_workloads(job, say);
  } catch (const DrawsSamples& samples) {
    say(trouble_message(job, {samples.what(), true}));
  } catch (const Error& error) {
    say(trouble_message(job, {error.what()}));
  }
}

}  // namespace assay::kernel
