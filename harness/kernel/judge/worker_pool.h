// The workers of one judge. Compiled code gets a new one for each workload. Python, whose imports
// and JIT take seconds, keeps its own for as long as it stays sound, stopped while others are
// timed. Workers start side by side, and never while a call is being made.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "kernel/judge/job.h"
#include "kernel/judge/worker_process.h"

namespace assay::kernel {

class WorkerPool {
 public:
  using Worker = std::unique_ptr<WorkerProcess>;

  // This constructor and take() throw an Error if a worker cannot start, which is no solution's
  // fault.
  explicit WorkerPool(const Job& job);

  // A pool whose workers run under the `sanitizer` command. They start when they are taken, keep no
  // time, and are all kept.
  WorkerPool(const Job& job, std::vector<std::string> sanitizer)
      : job_(job), sanitizer_(std::move(sanitizer)) {}

  Worker take(const Library& library);

  // Keeps the worker or ends it. Returns what it printed since it was taken.
  std::string give_back(const Library& library, Worker worker);

  // Lets the kept workers end by themselves, so that a sanitizer finishes its log.
  void let_end();

 private:
  std::vector<Worker> start(const std::vector<const Library*>& libraries) const;

  const Job& job_;
  std::vector<std::string> sanitizer_;
  std::map<std::string, Worker> kept_;  // by the path of their library
  std::vector<Worker> spares_;          // for compiled code, with the GPU open
  size_t spares_to_come_ = 0;           // how many more of those the job will need
};

}  // namespace assay::kernel
