// The reference's outputs and time on one workload. They are held in the judge's memory alone.
#pragma once

#include <string>
#include <vector>

#include "kernel/judge/job.h"
#include "kernel/judge/runner.h"
#include "kernel/judge/saved_bytes.h"
#include "kernel/judge/schedule.h"
#include "kernel/judge/stopwatch.h"
#include "kernel/judge/worker_pool.h"

namespace assay::kernel {

// What one output of one call must be.
struct Answer {
  SavedBytes bytes;  // the stretch to compare
  TensorTolerance tolerance;
};

struct Answers {
  std::vector<std::string> stored;  // for each input: its bytes, if it comes from a file
  std::vector<Call> calls;
  std::vector<std::vector<Answer>> outputs;  // for each call and output
  std::vector<double> largest;               // for each output: its magnitude in the plain trials
  std::vector<std::string> doubts;           // what a pass against them cannot vouch for
  CallTime time;
};

// The reference draws random samples, which no solution can be expected to repeat.
class DrawsSamples : public Error {
 public:
  DrawsSamples() : Error("the reference draws random samples") {}
};

// Throws an Error if the reference fails, or if what it gives could not tell right from wrong.
Answers find_answers(const Job& job, const Workload& workload, WorkerPool& workers);

// `outcome` is the reference's on making the call at `index` again. Throws an Error if it differs:
// a race or an unwritten integer in the reference would otherwise be blamed on every solution.
void require_same_answer(const Job& job, const Workload& workload, const Answers& answers,
                         size_t index, const CallOutcome& outcome);

// Finishes the runner, and throws an Error with its log.
[[noreturn]] void fail_reference(const CallFailure& failure, Runner& runner);

}  // namespace assay::kernel
