// The exit status of a run. Every command and every report file takes it from here.
#pragma once

#include <optional>
#include <string>

#include "model/report.h"

namespace assay {

// Why the run as a whole has not checked what was asked, although none of its results may say so.
// For example, everything was skipped.
std::optional<std::string> trouble_with_run(const Report& report);

// Trouble outranks a failure, and a failure outranks drift.
int exit_status(const Report& report);

}  // namespace assay
