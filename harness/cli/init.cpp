#include "setup/init.h"

#include "base/json.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "model/verdict.h"
#include "rules/project.h"

namespace assay {
namespace {

int init_action(const Globals& globals) {
  Console console(globals);
  const auto [written, kept] = init_project(std::filesystem::current_path());
  for (const std::string& file : written) console.print("wrote " + file + "\n");
  for (const std::string& file : kept) console.print("kept  " + file + "\n");
  console.print("next: " + find_project(globals.state).command("run") + "\n");
  console.write_json({{"written", written}, {"kept", kept}});
  return kStatusOk;
}

}  // namespace

Subcommand init_command() {
  return {"init", "Start a project here, with the compilers at hand", {}, init_action};
}

}  // namespace assay
