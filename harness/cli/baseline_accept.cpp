#include <algorithm>

#include "base/json.h"
#include "baseline/refresh_json.h"
#include "baseline/review.h"
#include "cli/baseline.h"

namespace assay {
namespace {

struct AcceptArguments {
  std::vector<std::string> benchmarks;
  std::optional<std::string> run;
  bool force = false;
  bool write_golden = false;
  DecisionReason reason;
};

int accept_action(const AcceptArguments& arguments, const Globals& globals) {
  Console console(globals);
  const Project project = find_project(globals.state);
  const Refresher refresher(
      project, arguments.benchmarks, arguments.run,
      {arguments.force, arguments.write_golden ? GoldenUse::kWrite : GoldenUse::kKeep});
  const auto [refreshes, decision_file] = refresher.accept(arguments.reason);
  for (const Refresh& refresh : refreshes) {
    if (refresh.kind != RefreshKind::kUnchanged)
      console.print(render_refresh_line(refresh, console.palette()));
  }
  const auto refused = std::ranges::count(refreshes, RefreshKind::kRefused, &Refresh::kind);
  console.print(fmt::format("{} saved, {} unchanged, {} refused\n",
                            std::ranges::count_if(refreshes, &Refresh::would_change),
                            std::ranges::count(refreshes, RefreshKind::kUnchanged, &Refresh::kind),
                            refused));
  if (decision_file)
    console.print(printable("logged in " + *decision_file) + "; commit it with the baselines\n");
  if (const auto first = std::ranges::find(refreshes, RefreshKind::kRefused, &Refresh::kind);
      first != refreshes.end())
    console.print(printable("next: " + project.command("baseline review " +
                                                       shell_quote(first->key.benchmark))) +
                  "\n");
  Json json = to_json(refreshes);
  json["decision"] = or_null(decision_file);
  console.write_json(json);
  return refused > 0 ? kStatusFailed : kStatusOk;
}

}  // namespace

Subcommand baseline_accept_command() {
  const auto arguments = std::make_shared<AcceptArguments>();
  return {
      "accept", "Save the reviewed run's outputs as the baselines",
      with_reason_options(
          arguments->reason,
          {{"BENCHMARK", "", "Names or globs; all by default", &arguments->benchmarks},
           {"--run", "ID", "The run; by default the latest with the benchmark", &arguments->run},
           {"--force", "", "Also replace baselines that still agree, or that a newer run made",
            &arguments->force},
           {"--write-golden", "", "Rewrite golden files that disagree, and make missing ones",
            &arguments->write_golden}}),
      [arguments](const Globals& globals) { return accept_action(*arguments, globals); }};
}

}  // namespace assay
