// How a variant's launcher starts a run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/environment.h"
#include "model/command.h"

namespace assay {

// A command that is only a program and its arguments goes to the launcher directly, so that an
// emulator or mpirun starts that program. Any other goes to it as a shell with a script.
std::vector<std::string> launch_arguments(const Command& command,
                                          const std::optional<Command>& launcher,
                                          const Environment& env);

// Whether the program is surely a descendant of the launcher, and not a process of another machine
// or of a daemon. Otherwise the launcher's own use of time and memory would pass for the program's.
bool launches_here(const std::optional<Command>& launcher);

}  // namespace assay
