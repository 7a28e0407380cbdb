// A child process and all that it starts. However they detach, none outlives the object that
// started them. The child is the leader of a new session, and so of a process group.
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

// Finds a program by the command's own PATH. bash is found by assay's, so that a rule which
// replaces PATH still gets its shell. Throws std::system_error if there is no such program.
std::string program_to_start(const std::string& name, const Environment& env);

class ProcessGroup {
 public:
  // Throws std::system_error if the program cannot be started.
  ProcessGroup(const std::vector<std::string>& arguments, const Environment& env,
               const std::filesystem::path& folder, StandardStreams streams);
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;
  ~ProcessGroup();

  pid_t leader() const { return leader_; }
  bool leader_has_ended() const;

  // Whether a member is running or waits for the disk, rather than asleep.
  bool is_at_work() const;

  // Sends SIGTERM, and waits up to a second for the leader to end. In that time a launcher such as
  // srun can end its remote part.
  void ask_to_end() const;

  // Kills whatever is left, and returns the leader's wait status.
  int end();

 private:
  uint64_t number_ = 0;
  pid_t leader_ = 0;
};

}  // namespace assay
