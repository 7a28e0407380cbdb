#include "base/json.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "setup/listing.h"

namespace assay {
namespace {

struct ListArguments {
  RunRequest request;
  bool names = false;
  bool timed = false;
};

int list_action(const ListArguments& arguments, const Globals& globals) {
  Console console(globals);
  const Json listing =
      list_project(find_project(globals.state), arguments.request, arguments.timed);
  std::string names;
  for (const Json& benchmark : listing["benchmarks"])
    names += benchmark["benchmark"].get<std::string>() + "\n";
  console.print(arguments.names ? names : listing_text(listing));
  console.write_json(listing);
  return kStatusOk;
}

}  // namespace

Subcommand list_command() {
  const auto arguments = std::make_shared<ListArguments>();
  return {"list",
          "Show what would run, with each mode's settings",
          {{"BENCHMARK", "", "Names or globs; all by default", &arguments->request.benchmarks},
           {"--names", "", "Print only the benchmarks' names", &arguments->names},
           {"--timed", "", "Only the benchmarks that have a timed mode", &arguments->timed}},
          [arguments](const Globals& globals) { return list_action(*arguments, globals); }};
}

}  // namespace assay
