// The reference on one workload: the right answer to each call, and the time to beat.
//
// Its trials are made once. For the other calls it takes turns with each solution: a shared machine
// changes its speed from one millisecond to the next, and a hundred large answers fit in no memory.
// Only a slow reference makes them all beforehand, if they do fit.
#pragma once

#include <optional>

#include "base/error.h"
#include "kernel/judge/standard.h"
#include "kernel/judge/stopwatch.h"

namespace assay::kernel {

// The reference draws random samples, which no solution can be expected to repeat.
class DrawsSamples : public Error {
 public:
  DrawsSamples() : Error("the reference draws random samples") {}
};

// What is the reference's fault is thrown as an Error, never as a CallFailure.
class Reference {
 public:
  // All must outlive this. It also throws ShowsNothing.
  Reference(const Job& job, const Workload& workload, WorkerPool& workers);

  const StoredInputs& stored_inputs() const { return stored_; }
  const std::vector<Call>& calls() const { return calls_; }
  const Standard& standard() const { return *standard_; }
  bool takes_turns() const { return takes_turns_; }

  // What a pass against it cannot vouch for.
  const std::vector<std::string>& doubts() const { return doubts_; }

  // Makes its calls of the turn that starts at `first`, and returns where that ends. A solution
  // asks for the turns in order.
  size_t take_turn(size_t first, Runner& solution);

  // For a call of the latest turn.
  const Answers& answers(size_t index) { return answers_to(index); }

  // For a call that has failed its answers. The reference must give them again, since a race in it
  // would be blamed on every solution, and the bounds are measured on that very call.
  const Answers& second_look(size_t index, Runner& solution);

  // Of its calls for the latest solution.
  const Stopwatch& stopwatch() const { return stopwatch_; }

  // Gives the worker back.
  void finish() { runner_.finish(); }

 private:
  void make_trials(uint64_t seed);
  void plan_other_calls(uint64_t seed);
  Answers make_call(const Call& call);
  Answers& answers_to(size_t index) {
    return index < kept_.size() ? kept_[index] : turn_.at(index - turn_start_);
  }
  void keep_next_call();
  void refuse_if_remembered_passes(std::span<const Call> spare);
  void look_again(size_t index, Answers& answers);
  bool repeats(size_t index, const Answers& answers);
  template <class Work>
  void as_reference(const Work& work);

  const Job& job_;
  const Workload& workload_;
  StoredInputs stored_;
  Runner runner_;
  std::vector<Call> calls_;
  std::vector<Answers> kept_;  // for the first calls
  std::vector<Answers> turn_;
  size_t turn_start_ = 0;
  std::optional<Standard> standard_;
  Stopwatch stopwatch_;
  double quickest_seconds_;
  bool takes_turns_ = false;
  std::vector<std::string> doubts_;
};

}  // namespace assay::kernel
