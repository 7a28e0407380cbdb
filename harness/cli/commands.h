// The subcommands, one file each.
//
// This folder only reads arguments and prints. To follow a command, start with the file of its
// name; cli/arguments.h says how one declares itself.
#pragma once

#include "cli/arguments.h"

namespace assay {

Subcommand run_command();
Subcommand bisect_command();
Subcommand triage_command();
Subcommand fuzz_command();
Subcommand diff_command();
Subcommand pin_command();
Subcommand reproduce_command();
Subcommand compare_command();
Subcommand baseline_command();
Subcommand kernel_command();
Subcommand suggest_command();
Subcommand explain_command();
Subcommand audit_command();
Subcommand report_command();
Subcommand merge_command();
Subcommand history_command();
Subcommand init_command();
Subcommand list_command();
Subcommand doctor_command();
Subcommand generate_command();

// The program as a whole.
Subcommand assay_command();

}  // namespace assay
