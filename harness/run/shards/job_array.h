// A Slurm job array, which is cancelled with this object unless it has ended.
#pragma once

#include <chrono>
#include <optional>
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

  // Both are 0 once every task has ended, in whatever way. While the controller is away it gives
  // the last state that it saw, and after half an hour of that it gives the tasks up.
  State poll();

  bool is_in_touch() const { return !away_since_; }

  // For a caller who knows by other means that no task is left to cancel.
  void release() { is_released_ = true; }

 private:
  std::vector<std::string> command_for(const std::string& program) const;

  fs::path logs_;
  std::string id_;
  std::string cluster_;  // empty for the default one; the id means nothing on any other
  State last_;
  std::optional<std::chrono::steady_clock::time_point> away_since_;
  bool is_released_ = false;
};

}  // namespace assay
