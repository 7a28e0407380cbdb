// The reference on one workload: the right answer to each call, and the time to beat.
//
// Its trials are made once. For the other calls it takes turns with each solution: a shared machine
// changes its speed from one millisecond to the next, and a hundred large answers fit in no memory.
// Only a slow reference makes them all beforehand, if they do fit.
#pragma once

#include <optional>
#include <span>

#include "base/error.h"
#include "kernel/judge/stopwatch.h"
#include "kernel/judge/workload_bounds.h"

namespace assay::kernel {

// The reference draws random samples, which no solution can be expected to repeat.
class DrawsSamples : public Error {
 public:
  DrawsSamples() : Error("the reference draws random samples") {}
};

// A failure of the reference is thrown as an Error, never as a CallFailure, so that no solution is
// blamed for it.
class ReferenceRun {
 public:
  // Makes the trials. The arguments must outlive this object. Throws NoScore if the workload cannot
  // tell a right solution from a wrong one.
  ReferenceRun(const Job& job, const Workload& workload, WorkerPool& workers);

  const StoredInputs& stored_inputs() const { return stored_; }
  const std::vector<Call>& calls() const { return calls_; }
  const WorkloadBounds& bounds() const { return *bounds_; }
  bool takes_turns() const { return takes_turns_; }

  // The warnings for every solution that passes, such as that a remembered result would pass too.
  const std::vector<std::string>& warnings() const { return warnings_; }

  // Makes the reference's calls of the turn that starts at `first`, unless their answers are kept,
  // and returns the index of the next turn's first call. A solution must ask for the turns in
  // order.
  size_t take_turn(size_t first, Runner& solution);

  // The answers to a call that is kept, or is part of the latest turn.
  const CallAnswers& answers(size_t index) { return answers_to(index); }

  // The final answers to a call that a solution has failed. The bounds are measured on that very
  // call. The reference must also give the same results again, since a race in it would be blamed
  // on every solution.
  const CallAnswers& recheck(size_t index, Runner& solution);

  // The times of the reference's calls for the latest solution.
  const Stopwatch& stopwatch() const { return stopwatch_; }

  // Gives the worker back.
  void finish() { runner_.finish(); }

 private:
  void make_trials(uint64_t seed);
  void plan_other_calls(uint64_t seed);
  CallAnswers make_call(const Call& call);
  CallAnswers& answers_to(size_t index) {
    return index < kept_.size() ? kept_[index] : turn_.at(index - turn_start_);
  }
  void keep_next_call();
  void refuse_if_remembered_passes(std::span<const Call> spare);
  void remeasure(size_t index, CallAnswers& answers);
  bool repeats(size_t index, const CallAnswers& answers);
  template <class Work>
  void blame_reference(const Work& work);

  const Job& job_;
  const Workload& workload_;
  StoredInputs stored_;
  Runner runner_;
  std::vector<Call> calls_;
  std::vector<CallAnswers> kept_;  // for the first calls; they serve every solution
  std::vector<CallAnswers> turn_;  // for the calls from `turn_start_` on
  size_t turn_start_ = 0;
  std::optional<WorkloadBounds> bounds_;
  Stopwatch stopwatch_;
  double quickest_seconds_;
  bool takes_turns_ = false;
  std::vector<std::string> warnings_;
};

}  // namespace assay::kernel
