// The subcommands of `assay baseline`.
#pragma once

#include "baseline/refresher.h"
#include "cli/arguments.h"
#include "cli/console.h"

namespace assay {

Subcommand baseline_review_command();
Subcommand baseline_diff_command();
Subcommand baseline_accept_command();
Subcommand baseline_import_command();
Subcommand baseline_log_command();
Subcommand baseline_verify_command();
Subcommand baseline_prune_command();

// Returns `own`, followed by --why and --rejected.
std::vector<Option> with_reason_options(DecisionReason& reason, std::vector<Option> own);

void print_decision(const Decision& decision, Console& console);

}  // namespace assay
