#include "cli/kernel.h"

#include "cli/commands.h"

namespace assay {

Subcommand kernel_command() {
  return {.name = "kernel",
          .summary = "Check, time and score the implementations of one operation",
          .children = {kernel_new_command(), kernel_eval_command(), kernel_judge_command()}};
}

}  // namespace assay
