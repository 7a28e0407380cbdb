#include "cli/commands.h"

namespace assay {

Subcommand assay_command() {
  return {
      .name = "assay",
      .summary = "Do my programs still compute the same result, and how much faster?",
      .children = {run_command(),      reproduce_command(), bisect_command(),  triage_command(),
                   pin_command(),      fuzz_command(),      diff_command(),    compare_command(),
                   baseline_command(), kernel_command(),    suggest_command(), explain_command(),
                   audit_command(),    report_command(),    merge_command(),   history_command(),
                   init_command(),     list_command(),      doctor_command(),  generate_command()}};
}

}  // namespace assay
