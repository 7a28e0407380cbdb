// A child process and all that it starts. However they detach, none outlives this object.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/environment.h"

namespace assay {

struct StandardStreams {
  int in;
  int out;
  int err;
};

// By the command's own PATH, except that a rule which replaces PATH still gets its bash. Throws
// std::system_error if there is none.
std::string program_to_start(const std::string& name, const Environment& env);

class Family {
 public:
  // Throws std::system_error if the program cannot be started.
  Family(const std::vector<std::string>& arguments, const Environment& env,
         const std::filesystem::path& folder, StandardStreams streams);
  Family(const Family&) = delete;
  Family& operator=(const Family&) = delete;
  ~Family();

  pid_t leader() const { return leader_; }
  bool leader_has_ended() const;

  // Whether a member is running or waits for the disk, rather than asleep.
  bool is_at_work() const;

  // SIGTERM and a moment's grace, in which a launcher such as srun can end its remote part.
  void ask_to_end() const;

  // Kills whatever is left, and returns the leader's wait status.
  int end();

 private:
  uint64_t number_ = 0;
  pid_t leader_ = 0;
};

}  // namespace assay
