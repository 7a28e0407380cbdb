// Ends assay's commands when assay itself cannot, because it got SIGKILL.
//
// The watchdog is a small program beside assay that waits on a pipe, which closes when assay dies.
// It then ends every process that is in the session of a command, or has assay's mark in its
// environment. The sessions are in a file that both have open, so that a command costs no wake-up.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "os/file.h"

namespace assay {

class Watchdog {
 public:
  // `mark` is in the environment of every command. Where the program is not installed beside this
  // one, as for a unit test, nothing watches.
  explicit Watchdog(const std::string& mark);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  // The sessions of the commands that are running now.
  void set_sessions(std::vector<pid_t> sessions) const;

 private:
  Descriptor sessions_;
  Descriptor pipe_;
  pid_t process_ = 0;
};

// What the watchdog does once assay is gone.
void end_abandoned_commands(const std::string& mark);

}  // namespace assay
