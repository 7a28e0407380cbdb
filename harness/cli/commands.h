// This folder is the command line. It only reads arguments and prints; a command's logic is in its
// feature's folder. To follow a command, start with the file of its name, such as run.cpp.
// arguments.h says how a command declares itself, and main/main.cpp turns exceptions into a status.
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
