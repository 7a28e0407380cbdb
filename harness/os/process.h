// Runs one command to its end. When it returns, nothing that the command started is still running.
//
// This folder is all that assay asks of the operating system: processes, files, checksums and git.
// Start here and with os/files.h.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "base/environment.h"
#include "base/usage.h"
#include "os/file.h"

namespace assay {

struct Process {
  std::vector<std::string> arguments;
  Environment env;      // the whole environment; nothing is inherited
  fs::path folder;      // empty: the current one
  fs::path stdin_file;  // empty: no input

  // A file is made only once there is something to put in it. Both may name the same file.
  fs::path stdout_file;
  fs::path stderr_file;

  double timeout = 600;
  uint64_t max_output = std::numeric_limits<uint64_t>::max();

  // The bytes in other files that count towards max_output. Asked now and then, and at the end.
  std::function<uint64_t()> other_output;
  Metering metering = Metering::kNone;  // for run_metered()
};

struct Exit {
  enum class Kind { kExited, kSignalled, kTimedOut, kTooMuchOutput, kNotStarted };

  Kind kind = Kind::kExited;
  int code = 0;  // the exit status, or the signal
  double seconds = 0;
  std::string description;    // "exited with status 3", "died of SIGSEGV", "timed out after 5 s"
  uint64_t stream_bytes = 0;  // that it wrote to both streams
  Usage usage;

  bool exited_with(int status) const { return kind == Kind::kExited && code == status; }
};

// `status` is from waitpid().
Exit exit_of(int status, double seconds);

// Throws Interrupted after Ctrl-C, and an Error if the output cannot be written.
Exit run_process(const Process& process);

// "SIGSEGV".
std::string signal_name(int signal);

// "exited with status 139 (SIGSEGV)".
std::string describe_exit_status(int status);

struct Captured {
  Exit exit;
  std::string output;  // both streams
};

// For a short answer, such as a version. More than `most_bytes` ends the command.
Captured capture_process(std::vector<std::string> arguments, Environment env,
                         const fs::path& folder = {}, double timeout = 60,
                         uint64_t most_bytes = 1'000'000);

}  // namespace assay
