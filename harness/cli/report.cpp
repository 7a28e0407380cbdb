#include "cli/commands.h"
#include "cli/report_files.h"
#include "report/terminal/terminal.h"
#include "rules/project.h"
#include "store/history.h"
#include "store/stored_run.h"

namespace assay {
namespace {

struct ReportArguments {
  std::optional<std::string> run;
  bool all = false;
  std::vector<std::string> only;
  ReportFiles files;
};

int report_action(const ReportArguments& arguments, const Globals& globals) {
  arguments.files.check(globals);
  arguments.files.discard_old(globals);
  const std::filesystem::path state = find_state(globals.state);
  Console console(globals, arguments.files.takes_stdout());
  Report report = History(state).load(arguments.run);
  // A shared state folder may hold the run of another project than the one that this is started in.
  const auto owner = project_of(report);
  std::filesystem::path root = find_project_root().value_or("");
  if (owner && (root.empty() || !is_same_project(*owner, identity_of({root, state}), state)))
    root = path_of(*owner, state);
  set_invocation(report, invocation_for(root, globals.state));
  console.print(
      arguments.all || !arguments.only.empty()
          ? render_in_full(report, results_named(report, arguments.only), console.palette())
          : render_terminal(report, console.palette()));
  arguments.files.write(report, root, state, console);
  return kStatusOk;
}

}  // namespace

Subcommand report_command() {
  const auto arguments = std::make_shared<ReportArguments>();
  return {"report", "Show a stored run again, in any format",
          arguments->files.with_options(
              {{"RUN", "", "Its id, or the start of it; the latest by default", &arguments->run},
               {"--all", "", "Print every result with its evidence, also of a large run",
                &arguments->all},
               {"--only", "BENCHMARK", "Print just these so; may be repeated", &arguments->only}}),
          [arguments](const Globals& globals) { return report_action(*arguments, globals); }};
}

}  // namespace assay
