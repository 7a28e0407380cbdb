// Reads the command line with CLI11, by the declarations of arguments.h.
#pragma once

#include "cli/arguments.h"

namespace assay {

// The options of Globals, and -C.
std::vector<Option> global_options(Globals& globals, std::optional<std::string>& folder);

// Reads the command line and runs the subcommand that it names. Returns the exit status.
int parse_and_run(const Subcommand& program, int argc, const char* const* argv);

}  // namespace assay
