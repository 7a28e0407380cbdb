#include "baseline/import.h"
#include "cli/baseline.h"

namespace assay {

Subcommand baseline_import_command() {
  const auto request = std::make_shared<ImportRequest>();
  return {"import", "Adopt a golden file, or an LLVM .reference_output",
          with_reason_options(
              request->reason,
              {{"BENCHMARK", "", "Whose baseline it becomes", &request->benchmark, true},
               {"FILE", "", "The golden file", &request->file, true},
               {"--mode", "M", "Needed if the rule compares several", &request->mode},
               {"--output", "NAME", "Which output it is; stdout by default", &request->output},
               {"--reference", "V", "The variant whose set it goes into", &request->reference}}),
          [request](const Globals& globals) {
            Console console(globals, false, {request->file});
            print_decision(import_baseline(find_project(globals.state), *request), console);
            return kStatusOk;
          }};
}

}  // namespace assay
