#include "store/history.h"

#include <algorithm>

#include "base/json.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "report/terminal/terminal.h"
#include "rules/rules.h"
#include "store/formats/report_json.h"

namespace assay {
namespace {

int history_action(const std::vector<std::string>& wanted, const Globals& globals) {
  Console console(globals);
  const auto project =
      find_project_root() ? std::optional(identity_of(find_project(globals.state))) : std::nullopt;
  const History history(find_state(globals.state));
  std::vector<Timeline> timelines = history.timelines(project, std::nullopt, SIZE_MAX);
  if (project && timelines.empty() && history.has_only_others_than(*project))
    console.note(
        "assay: the stored runs are of other projects; run this outside any project to see them");
  std::set<ModeName> known;
  for (const Timeline& timeline : timelines) known.insert({timeline.benchmark, timeline.mode});
  const std::set<ModeName> picked = select_modes(known, wanted);
  std::erase_if(timelines, [&](const Timeline& timeline) {
    return !picked.contains({timeline.benchmark, timeline.mode});
  });
  console.print(render_history(timelines, console.palette()));
  console.write_json(to_json(timelines));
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
