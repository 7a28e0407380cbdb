// Makes the calls of a schedule on one library, in a worker of its own. What is the library's fault
// is thrown as a CallFailure, and what is not as an Error.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/judge/schedule.h"
#include "kernel/judge/shared_tensors.h"
#include "kernel/judge/worker_pool.h"

namespace assay::kernel {

struct CallOutcome {
  CallTimes times;
  double round_trip_seconds = 0;          // by the judge's clock
  std::vector<std::string_view> results;  // valid until another call takes its slot
  std::vector<uint8_t> poisons;  // the byte that each result was filled with before the call
  std::string kernels;           // the GPU kernels that it launched, a line for each
  bool calls_reference = false;
};

// For each input: its bytes, if it comes from a file.
using StoredInputs = std::vector<std::string>;
StoredInputs read_stored_inputs(const Workload& workload);

// Whether the reference and a solution may each have a worker at the same time.
bool has_room_for_two(const Job& job, const Workload& workload);

// How many calls after the trials make one turn, whose results are checked together afterwards.
// Checking leaves a worker's caches cold, and a launch on a GPU then takes the host several times
// as long as in a loop.
size_t calls_in_a_turn(const Job& job, const Workload& workload);

// A runner has no worker, a running one or a suspended one. ensure_worker() leads to a running
// worker, suspend() to a suspended one or to none, and finish() to none.
class Runner {
 public:
  // The arguments must outlive this object.
  Runner(const Job& job, const Workload& workload, const StoredInputs& stored,
         const Library& library, WorkerPool& workers);

  // Takes a worker and loads the library, or resumes a suspended worker. Each call does so too.
  void ensure_worker();

  CallOutcome run(const Call& call);

  // Checks that the last call wrote neither to its inputs nor around its buffers.
  void check_memory();

  // Makes the call in float64 too, and returns the difference for each result, as Widening
  // describes it. The differences replace the results in the call's slot.
  std::vector<std::string_view> widen(const Call& call, const Widening& how);

  // The timeout starts anew.
  void renew_time();

  // Leaves the machine to another runner. The worker is stopped, so that its threads cannot slow
  // the other, or given back if there is no room for two.
  void suspend();

  // Gives the worker back, and returns what was printed since the last time.
  std::string finish();

 private:
  WorkerRequest request_for(WorkerAction action, const Call& call);
  void fill_pool(size_t index, const Draw& draw);

  const Job& job_;
  const Workload& workload_;
  const std::vector<Tensor> results_;
  const StoredInputs& stored_;
  const Library& library_;
  WorkerPool& workers_;
  size_t slots_;
  SharedTensors shared_;
  WorkerPool::Worker worker_;
  bool is_suspended_ = false;
  std::vector<std::optional<Draw>> pools_;  // the values that each input's pool now holds
  size_t calls_made_ = 0;
  std::string log_;
};

}  // namespace assay::kernel
