#include "cli/commands.h"

namespace assay {

Subcommand assay_command() {
  return {.name = "assay",
          .summary = "Do my programs still compute the same result, and how much faster?",
          .children = {kernel_command()}};
}

}  // namespace assay
