// What is shown of a command that went wrong.
#pragma once

#include <string>

#include "model/capture.h"
#include "os/file.h"

namespace assay {

// The end of a capture's stderr or, if that is empty, of its stdout.
std::string log_of(const Capture& capture);

// The end of a build's log, and its first error.
std::string build_log_of(const fs::path& log);

}  // namespace assay
