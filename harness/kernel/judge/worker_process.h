// A worker, seen from its judge. Whatever it does, each request ends in a reply or in a
// CallFailure.
#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "kernel/worker/protocol.h"
#include "os/family.h"
#include "os/file.h"
#include "os/files.h"

namespace assay::kernel {

class WorkerProcess {
 public:
  // It works in a new folder under `parent`. `command` starts Python's worker, or is empty.
  WorkerProcess(const fs::path& parent, const std::vector<std::string>& command);

  // `timeout` is for all the solution's requests from now on together; the judge's time between
  // them is free. Loading has `load_seconds` of its own, unless that is 0.
  void allow(double timeout, double load_seconds);

  // `descriptor` goes along with the request.
  Reply ask(Request request, int descriptor = -1);

  // From the latest request to its reply.
  double round_trip_seconds() const { return round_trip_seconds_; }

  void pause() const;
  void resume() const;

  // The start and the end of what it has printed since the last time, printable.
  std::string take_log();

  // Hangs up, and waits a while for it to end.
  void let_end();

  // Ends the worker, and takes the log.
  std::string finish();

  // Throws an Error, for a failure in which no solution had a part.
  [[noreturn]] void fail_to_start(const CallFailure& failure);

 private:
  void send(const Request& request, int descriptor) const;
  std::optional<Reply> receive() const;
  // Nothing if the time runs out.
  std::optional<Reply> await_reply(double patience);
  bool read_log();

  TemporaryFolder folder_;
  Descriptor socket_;
  Descriptor log_pipe_;
  std::optional<Family> family_;
  std::mt19937_64 nonces_{std::random_device()()};
  bool eager_ = false;
  double timeout_ = 0;
  double load_seconds_ = 0;
  double used_seconds_ = 0;
  double round_trip_seconds_ = 0;
  std::string log_;
  uint64_t log_bytes_ = 0;
};

}  // namespace assay::kernel
