#include "store/history.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "report/terminal/history.h"
#include "rules/rules.h"
#include "store/formats/history_json.h"

namespace assay {
namespace {

int history_action(const std::vector<std::string>& wanted, const Globals& globals) {
  Console console(globals);
  const auto project =
      find_project_root() ? std::optional(identity_of(find_project(globals.state))) : std::nullopt;
  History history(find_state(globals.state));
  const std::set<ModeName> known = history.modes_with_timelines(project);
  if (project && known.empty() && history.has_only_others_than(*project))
    console.note(
        "assay: the stored runs are of other projects; run this outside any project to see them");
  const std::set<ModeName> picked = select_modes(known, wanted);

  HistoryText text(console.palette());
  if (globals.json) {
    write_output(*globals.json, [&](const WritePiece& write) {
      HistoryJson json;
      history.each_timeline(project, picked, [&](const Timeline& timeline) {
        text.add(timeline);
        write(json.add(timeline));
      });
      write(json.finish());
    });
  } else {
    history.each_timeline(project, picked, [&](const Timeline& timeline) { text.add(timeline); });
  }
  console.print(text.finish());
  return kStatusOk;
}

}  // namespace

Subcommand history_command() {
  const auto benchmarks = std::make_shared<std::vector<std::string>>();
  return {"history",
          "Show verdicts and speedups over runs",
          {{"BENCHMARK", "", "Names or globs; all by default", benchmarks.get()}},
          [benchmarks](const Globals& globals) { return history_action(*benchmarks, globals); }};
}

}  // namespace assay
