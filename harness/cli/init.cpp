#include "setup/init.h"

#include "base/json.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "model/verdict.h"
#include "rules/project.h"

namespace assay {
namespace {

int init_action(const std::optional<std::string>& tests, const Globals& globals) {
  Console console(globals);
  const auto [written, kept] = init_project(std::filesystem::current_path(), tests);
  for (const std::string& file : written) console.print("wrote " + file + "\n");
  for (const std::string& file : kept) console.print("kept  " + file + "\n");
  console.print("next: " + find_project(globals.state).command("run") + "\n");
  console.write_json({{"written", written}, {"kept", kept}});
  return kStatusOk;
}

}  // namespace

Subcommand init_command() {
  const auto tests = std::make_shared<std::optional<std::string>>();
  return {"init",
          "Start a project here, with the compilers at hand",
          {{"TESTS", "", "A folder in which each source file is a test; by default an example",
            tests.get()}},
          [tests](const Globals& globals) { return init_action(*tests, globals); }};
}

}  // namespace assay
