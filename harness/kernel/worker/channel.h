// The worker's end of the socket to its judge.
#pragma once

#include <optional>
#include <string_view>

#include "kernel/worker/protocol.h"

namespace assay::kernel {

// Moves the socket away from standard input, which a solution may well read.
void open_channel();

struct Received {
  WorkerRequest request;
  int descriptor;  // that came with it, or -1
};

// Waits for the next request. Returns nothing once the judge has gone.
std::optional<Received> receive_request();

// Both answer the latest request, and are safe in a signal handler.
void send_reply(WorkerReply reply);
void send_failure(Status status, std::string_view reason, std::string_view missing_module = "");

}  // namespace assay::kernel
