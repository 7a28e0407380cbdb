// A worker, seen from its judge. Whatever it does, each request ends in a reply or in a
// CallFailure.
#pragma once

#include <optional>
#include <random>
#include <string>

#include "kernel/worker/protocol.h"
#include "os/family.h"
#include "os/file.h"

namespace assay::kernel {

class WorkerProcess {
 public:
  // `timeout` is for all the solution's requests together. The judge's time between them is free.
  WorkerProcess(const fs::path& folder, double timeout);

  // `descriptor` goes along with the request.
  Reply ask(Request request, int descriptor = -1);

  // From the latest request to its reply.
  double round_trip_seconds() const { return round_trip_seconds_; }

  // Ends the worker. Returns the start and the end of what it printed, printable.
  std::string finish();

 private:
  void send(const Request& request, int descriptor) const;
  std::optional<Reply> receive() const;
  // Nothing if the time runs out.
  std::optional<Reply> await_reply(double patience);
  bool read_log();

  Descriptor socket_;
  Descriptor log_pipe_;
  std::optional<Family> family_;
  std::mt19937_64 nonces_{std::random_device()()};
  double timeout_;
  double used_seconds_ = 0;
  double round_trip_seconds_ = 0;
  std::string log_;
  uint64_t log_bytes_ = 0;
};

}  // namespace assay::kernel
