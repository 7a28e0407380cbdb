#include "diff/tool.h"

#include "base/error.h"
#include "base/text.h"
#include "os/files.h"
#include "os/host.h"
#include "os/process.h"

namespace assay::diff {

std::string output_of_tool(std::vector<std::string> arguments) {
  const TemporaryFolder scratch;
  Process process = {.arguments = std::move(arguments),
                     .env = caller_environment(),
                     .stdout_file = scratch.path() / "out",
                     .stderr_file = scratch.path() / "err",
                     .timeout = 3600,
                     .max_output = kLargestProgram};
  process.env["LC_ALL"] = "C";
  if (const Exit exit = run_process(process); !exit.exited_with(0))
    fail("{} {}: {}", process.arguments[0], exit.description,
         one_line(read_tail(process.stderr_file, 2)));
  return is_present(process.stdout_file) ? read_file(process.stdout_file, kLargestProgram) : "";
}

}  // namespace assay::diff
