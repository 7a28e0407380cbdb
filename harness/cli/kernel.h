// The subcommands of `assay kernel`.
#pragma once

#include "cli/arguments.h"

namespace assay {

Subcommand kernel_eval_command();
Subcommand kernel_judge_command();
Subcommand kernel_new_command();

}  // namespace assay
