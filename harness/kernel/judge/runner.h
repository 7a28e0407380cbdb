// Makes the calls of a schedule on one library, in a worker of its own. What is the library's fault
// is thrown as a CallFailure, and what is not as an Error.
#pragma once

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
  std::vector<std::string_view> outputs;  // the stretches to compare, valid until the next call
  std::vector<uint8_t> poisons;           // what each output was filled with
};

class Runner {
 public:
  // `stored` has the bytes of each input that comes from a file. All must outlive this.
  Runner(const Job& job, const Workload& workload, const std::vector<std::string>& stored,
         const Library& library, WorkerPool& workers);

  void load();
  CallOutcome run(const Call& call);

  void pause() const { worker_->pause(); }
  void resume() const { worker_->resume(); }

  // Gives the worker back, and returns what it printed.
  std::string finish();

 private:
  // Returns whether it changed the pool.
  bool fill_pool(size_t index, const Call& call);

  const Workload& workload_;
  const std::vector<std::string>& stored_;
  const Library& library_;
  WorkerPool& workers_;
  SharedTensors shared_;
  WorkerPool::Worker worker_;
  size_t calls_made_ = 0;
};

}  // namespace assay::kernel
