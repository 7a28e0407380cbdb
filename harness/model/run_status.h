// The exit status of a run. Every command and every report file takes it from here.
#pragma once

#include <optional>
#include <string>

#include "model/report.h"

namespace assay {

// Why the run as a whole has not shown what was asked, whatever its results say.
std::optional<std::string> trouble_with_run(const Report& report);

int exit_status(const Report& report);

}  // namespace assay
