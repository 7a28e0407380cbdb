#include "kernel/judge/reference_turns.h"

namespace assay::kernel {

bool takes_turns(const Job& job, const Workload& workload, const Answers& answers,
                 const Library& solution) {
  constexpr double kLongestCallSeconds = 0.01;
  constexpr uint64_t kMostBytes = 32'000'000;
  // With room for one worker only, Python would start and import anew for each solution.
  const bool starts_quickly = !job.reference.is_python || job.most_workers > 1;
  return !job.reference.on_gpu && !solution.on_gpu && starts_quickly &&
         answers.time.seconds <= kLongestCallSeconds && workload.bytes() <= kMostBytes;
}

ReferenceTurns::ReferenceTurns(const Job& job, const Workload& workload, const Answers& answers,
                               WorkerPool& workers)
    : job_(job),
      workload_(workload),
      answers_(answers),
      runner_(job, workload, answers.stored, job.reference, workers),
      stopwatch_(workload) {}

void ReferenceTurns::take(size_t index, const Runner& solution) {
  solution.pause();
  runner_.resume();
  try {
    if (index == 0) runner_.load();
    const CallOutcome outcome = runner_.run(answers_.calls[index]);
    require_same_answer(job_, workload_, answers_, index, outcome);
    stopwatch_.add(answers_.calls[index], outcome);
  } catch (const CallFailure& failure) {
    fail_reference(failure, runner_);
  }
  runner_.pause();
  solution.resume();
}

CallTime ReferenceTurns::time() {
  try {
    return stopwatch_.time();
  } catch (const CallFailure& failure) {
    fail_reference(failure, runner_);
  }
}

}  // namespace assay::kernel
