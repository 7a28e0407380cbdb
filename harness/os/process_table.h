// The processes of this machine, as /proc shows them.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace assay {

struct ProcessState {
  pid_t id = 0;
  char state = 0;
  pid_t parent = 0;
  pid_t group = 0;
  pid_t session = 0;
};

std::vector<ProcessState> all_processes();
std::vector<pid_t> own_children();

// The NAME=VALUE entries with which the process started. Empty if they cannot be read.
std::string environment_of(pid_t process);

}  // namespace assay
