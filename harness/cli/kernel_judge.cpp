#include <memory>

#include "cli/console.h"
#include "cli/kernel.h"
#include "kernel/judge/judge.h"
#include "model/verdict.h"

namespace assay {

Subcommand kernel_judge_command() {
  const auto job = std::make_shared<std::string>();
  return {.name = "judge",
          .summary = "What `kernel eval` starts, under its launcher",
          .options = {{"JOB", "", "The file that holds the job", job.get(), true}},
          .action =
              [job](const Globals&) {
                kernel::judge_job(*job, [](const std::string& line) { write_output("-", line); });
                return kStatusOk;
              },
          .hidden = true};
}

}  // namespace assay
