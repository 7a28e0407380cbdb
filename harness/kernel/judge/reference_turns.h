// The reference, called again before each call of a solution. A shared CPU changes its speed by a
// third or more from one millisecond to the next, so times compare only if they are taken in turns.
// Each side is stopped during the other's call, so that its threads cannot slow the other.
#pragma once

#include "kernel/judge/answers.h"
#include "kernel/judge/runner.h"
#include "kernel/judge/stopwatch.h"

namespace assay::kernel {

// Not on a GPU, whose times are steady, nor where calling the reference for every solution would
// take much time or memory.
bool takes_turns(const Job& job, const Workload& workload, const Answers& answers,
                 const Library& solution);

// What is the reference's fault is thrown as an Error, never as a CallFailure.
class ReferenceTurns {
 public:
  // All must outlive this.
  ReferenceTurns(const Job& job, const Workload& workload, const Answers& answers,
                 WorkerPool& workers);

  // Makes the call at `index` of the answers, and requires the same answer.
  void take(size_t index, const Runner& solution);

  // After all the calls.
  CallTime time();

  // Gives the worker back.
  void finish() { runner_.finish(); }

 private:
  const Job& job_;
  const Workload& workload_;
  const Answers& answers_;
  Runner runner_;
  Stopwatch stopwatch_;
};

}  // namespace assay::kernel
