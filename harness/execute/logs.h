// What is shown of a command that went wrong.
#pragma once

#include <string>

#include "model/capture.h"
#include "os/process.h"

namespace assay {

// The end of a capture's stderr or, if that is empty, of its stdout.
std::string log_of(const Capture& capture);

// The end of a build's log, and its first error.
std::string build_log_of(const fs::path& log);

// What someone would type to run the process again.
std::string command_line_of(const Process& process);

}  // namespace assay
