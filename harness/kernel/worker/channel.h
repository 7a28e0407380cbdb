// The worker's end of the socket to its judge.
#pragma once

#include <optional>
#include <string_view>

#include "kernel/worker/protocol.h"

namespace assay::kernel {

// Moves the socket away from standard input, which a solution may well read.
void open_channel();

struct Received {
  Request request;
  int descriptor;  // that came with it, or -1
};

// Nothing once the judge has gone.
std::optional<Received> receive_request();

// To the latest request. Both are safe in a signal handler.
void send_reply(Reply reply);
void send_failure(Status status, std::string_view reason, std::string_view missing_module = "");

}  // namespace assay::kernel
