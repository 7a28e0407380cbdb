#include "base/json.h"
#include "baseline/maintenance.h"
#include "cli/baseline.h"

namespace assay {
namespace {

Json show_faults(const std::vector<BaselineFault>& faults, const std::string& kind,
                 Console& console) {
  Json list = Json::array();
  for (const auto& [path, problem] : faults) {
    console.print(fmt::format("  {}  {}: {}\n", console.palette().bad(kind), one_line(path),
                              one_line(problem, 400)));
    list.push_back({{"path", path}, {"problem", problem}});
  }
  return list;
}

int verify_action(const Globals& globals) {
  const Project project = find_project(globals.state);
  Console console(globals);
  const auto [checked, damaged, orphans, unfinished] = verify_baselines(project);
  const Json json = {{"checked", checked},
                     {"damaged", show_faults(damaged, "damaged", console)},
                     {"orphans", show_faults(orphans, "orphan ", console)},
                     {"unfinished", show_faults(unfinished, "unfinished", console)}};
  console.print(fmt::format("{} checked: {} damaged, {} without a rule\n",
                            count_of(checked, "baseline"), damaged.size(), orphans.size()));
  if (!damaged.empty())
    console.print(fmt::format("next: restore them from git, or: {}; {}\n", project.command("run"),
                              project.command("baseline review")));
  if (!orphans.empty())
    console.print("next: " + project.command("baseline prune --why '…'") + "\n");
  if (!unfinished.empty())
    console.print("next: any accept, import or prune first finishes that decision\n");
  console.write_json(json);
  return damaged.empty() && orphans.empty() && unfinished.empty() ? kStatusOk : kStatusFailed;
}

}  // namespace

Subcommand baseline_verify_command() {
  return {
      "verify", "Check every checksum, and name baselines that no rule owns", {}, verify_action};
}

}  // namespace assay
