// Makes the calls of a schedule on one library, in a worker of its own. What is the library's fault
// is thrown as a CallFailure, and what is not as an Error.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kernel/judge/schedule.h"
#include "kernel/judge/shared_tensors.h"
#include "kernel/judge/worker_process.h"
#include "os/files.h"

namespace assay::kernel {

struct CallOutcome {
  CallTimes times;
  double round_trip_seconds = 0;          // by the judge's clock
  std::vector<std::string_view> outputs;  // the stretches to compare, valid until the next call
  std::vector<uint8_t> poisons;           // what each output was filled with
};

class Runner {
 public:
  // `stored` has the bytes of each input that comes from a file. It and `job` must outlive this.
  Runner(const Job& job, const std::vector<std::string>& stored, const Library& library);

  void load();
  CallOutcome run(const Call& call);

  // Ends the worker, and returns what it printed.
  std::string finish() { return worker_.finish(); }

 private:
  // Returns whether it changed the pool.
  bool fill_pool(size_t index, const Call& call);

  const Workload& workload_;
  const std::vector<std::string>& stored_;
  SharedTensors shared_;
  TemporaryFolder folder_;  // for whatever files the solution writes
  WorkerProcess worker_;
  size_t calls_made_ = 0;
};

// Leaves `gpu` empty, and says why, if no GPU can be used or `find_gpu` is false.
Machine describe_machine(bool find_gpu);

}  // namespace assay::kernel
