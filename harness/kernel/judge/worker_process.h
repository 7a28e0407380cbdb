// A worker, seen from its judge. Whatever it does, each request ends in a reply or in a
// CallFailure.
#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "kernel/worker/protocol.h"
#include "os/file.h"
#include "os/files.h"
#include "os/process_group.h"

namespace assay::kernel {

class WorkerProcess {
 public:
  // The worker runs in a new folder under `parent`. `command` starts Python's worker or a
  // sanitizer, and is empty for plain compiled code.
  WorkerProcess(const fs::path& parent, const std::vector<std::string>& command);

  // `timeout` is for all the solution's requests from now on together; the judge's time between
  // them is free. Loading has `load_seconds` of its own, unless that is 0.
  void allow(double timeout, double load_seconds);

  // Sends the request, with `descriptor` if there is one, and waits for the reply. Throws a
  // CallFailure unless that is a success.
  WorkerReply ask(WorkerRequest request, int descriptor = -1);

  // From the latest request to its reply.
  double round_trip_seconds() const { return round_trip_seconds_; }

  void pause() const;
  void resume() const;

  // What the worker has printed since the last time, made printable. Of a long text, only the start
  // and the end are kept.
  std::string take_log();

  // Closes the socket, and waits a while for the worker to end by itself.
  void let_end();

  // Ends the worker, and takes the log.
  std::string finish();

  // Throws an Error, for a failure in which no solution had a part.
  [[noreturn]] void fail_to_start(const CallFailure& failure);

 private:
  void send(const WorkerRequest& request, int descriptor) const;
  std::optional<WorkerReply> receive() const;
  // Nothing if the time runs out.
  std::optional<WorkerReply> await_reply(double patience);
  // Returns whether there was anything to read.
  bool read_log();

  TemporaryFolder folder_;
  Descriptor socket_;
  Descriptor log_pipe_;
  std::optional<ProcessGroup> processes_;
  std::mt19937_64 nonces_{std::random_device()()};
  bool busy_polls_ = false;
  double timeout_ = 0;
  double load_seconds_ = 0;
  double used_seconds_ = 0;
  double round_trip_seconds_ = 0;
  std::string log_;
  uint64_t log_bytes_ = 0;
};

}  // namespace assay::kernel
