// Lets at most -j commands run at once, and says which those are.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <string>

#include "os/file.h"
#include "rules/project.h"

namespace assay {

class Jobs {
 public:
  Jobs(size_t limit, size_t benchmarks, Progress progress);

  // One of the -j places among the running jobs, held for as long as this lives.
  class Slot {
   public:
    Slot(Jobs& jobs, std::string doing);
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot();

   private:
    Jobs& jobs_;
    std::list<std::string>::iterator entry_;
  };

  void count_benchmark_done();

 private:
  size_t limit_;
  size_t benchmarks_;
  Progress progress_;
  std::mutex mutex_;
  std::condition_variable freed_;
  std::list<std::string> running_;
  size_t done_ = 0;
};

// Runs in one project share a machine while they check, and take it in turns to time.
FileLock lock_machine(const Project& project, FileLock::Kind kind, const Progress& progress);

}  // namespace assay
