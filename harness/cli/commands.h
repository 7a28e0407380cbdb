// The subcommands, one file each.
#pragma once

#include "cli/arguments.h"

namespace assay {

Subcommand kernel_command();

// The program as a whole.
Subcommand assay_command();

}  // namespace assay
