// A Slurm job array, which is cancelled with this object unless it has ended.
#pragma once

#include <string>
#include <vector>

#include "os/file.h"

namespace assay {

class JobArray {
 public:
  // Submits `script` as the tasks 1 to `count`. Throws an Error with sbatch's own message.
  JobArray(const fs::path& script, int count, const fs::path& logs,
           const std::vector<std::string>& options);
  JobArray(const JobArray&) = delete;
  JobArray& operator=(const JobArray&) = delete;
  ~JobArray();

  const std::string& id() const { return id_; }
  fs::path log_of(int task) const;

  struct State {
    int waiting = 0;
    int running = 0;
  };

  // Both are 0 once every task has ended, in whatever way.
  State poll();

 private:
  fs::path logs_;
  std::string id_;
  State last_;
  int failed_polls_ = 0;
};

}  // namespace assay
