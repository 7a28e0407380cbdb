#include "reproduce/reproduce.h"

#include "base/json.h"
#include "base/json_writing.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "reproduce/script.h"

namespace assay {
namespace {

struct ReproduceArguments {
  ReproduceRequest request;
  bool script = false;
};

Json reproduced_mode_json(const ReproducedMode& one) {
  return {{"mode", one.mode}, {"failure", one.failure ? Json(one.failure->reason) : Json()}};
}

int reproduce_action(const ReproduceArguments& arguments, const Globals& globals) {
  Console console(globals);
  const ReproduceRequest& request = arguments.request;
  if (arguments.script && (request.keep || globals.json))
    fail("--script runs nothing, so it takes neither --keep nor --json");
  const Plan plan = plan_reproduction(find_project(globals.state), request);
  if (arguments.script) {
    console.print(reproduction_script(plan));
    return kStatusOk;
  }
  const auto without_progress = [&](auto print) {
    return [&console, print](std::string_view bytes) {
      console.show_progress("");
      print(bytes);
    };
  };
  const std::vector<ReproducedMode> modes = reproduce(
      plan, request.keep, {[&](const std::string& text) { console.show_progress(text); }},
      {without_progress([&](std::string_view bytes) { console.print(bytes); }),
       without_progress(print_error), [&](const std::string& text) { console.note(text); }});
  console.write_json({{"benchmark", plan.benchmarks.front().name},
                      {"variant", request.variant},
                      {"modes", json_list(modes, reproduced_mode_json)}});
  return status_of(modes);
}

}  // namespace

Subcommand reproduce_command() {
  const auto arguments = std::make_shared<ReproduceArguments>();
  ReproduceRequest& request = arguments->request;
  return {
      "reproduce",
      "Build one side afresh, run it, and print what it prints",
      {{"BENCHMARK", "", "Its name, or NAME/MODE", &request.benchmark, true},
       {"--variant", "V", "The side to run; V@REF takes its source from git", &request.variant,
        true},
       {"--reference", "V", "The variant that prepares the inputs", &request.reference},
       {"--script", "", "Print a shell script that does this, and run nothing", &arguments->script},
       {"--keep", "DIR", "Work in DIR, and leave the build there", &request.keep}},
      [arguments](const Globals& globals) { return reproduce_action(*arguments, globals); }};
}

}  // namespace assay
