#include "pin/pin.h"

#include <map>

#include "base/json_writing.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "store/formats/report_json.h"

namespace assay {
namespace {

struct PinArguments {
  std::vector<std::string> benchmarks;
  std::string why;
};

int pin_action(const PinArguments& arguments, const Globals& globals) {
  Console console(globals);
  const Project project = find_project(globals.state);
  const PinOutcome outcome = pin_failures(project, arguments.benchmarks, arguments.why);
  std::map<std::string, size_t> counts;
  for (const WrittenPin& pin : outcome.written) ++counts[pin.file];
  for (const auto& [file, count] : counts)
    console.print(printable(fmt::format("added {} to {}\n", count_of(count, "pin"), file)));
  if (outcome.already > 0)
    console.print(count_of(outcome.already, "result") + " had such a pin already\n");
  if (counts.empty() && outcome.already == 0)
    console.print("no mismatch and no failed candidate to pin in the latest run\n");
  if (outcome.left > 0)
    console.print(count_of(outcome.left, "other result") +
                  " will still fail: a pin covers only a mismatch or a failed candidate\n");
  if (!counts.empty()) console.print("next: " + printable(project.command("run --rejudge")) + "\n");
  console.write_json({{"pins", json_list(outcome.written, [](const WrittenPin& pin) {
                         Json json = to_json(pin.result);
                         json.update({{"signature", pin.signature}, {"file", pin.file}});
                         return json;
                       })}});
  return kStatusOk;
}

}  // namespace

Subcommand pin_command() {
  const auto arguments = std::make_shared<PinArguments>();
  return {"pin",
          "Write the latest run's failures into the rules, as known ones",
          {{"BENCHMARK", "", "Names or globs; all by default", &arguments->benchmarks},
           {"--why", "TEXT", "The reason, such as where the bug is filed", &arguments->why, true}},
          [arguments](const Globals& globals) { return pin_action(*arguments, globals); }};
}

}  // namespace assay
