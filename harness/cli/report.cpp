#include "cli/commands.h"
#include "cli/report_files.h"
#include "report/terminal/terminal.h"
#include "rules/project.h"
#include "store/history.h"

namespace assay {
namespace {

struct ReportArguments {
  std::optional<std::string> run;
  ReportFiles files;
};

int report_action(const ReportArguments& arguments, const Globals& globals) {
  arguments.files.check(globals);
  const std::filesystem::path state = find_state(globals.state);
  Console console(globals, arguments.files.takes_stdout());
  const Report report = History(state).load(arguments.run);
  console.print(render_terminal(report, console.palette()));
  arguments.files.write(report, state, console);
  return kStatusOk;
}

}  // namespace

Subcommand report_command() {
  const auto arguments = std::make_shared<ReportArguments>();
  return {"report", "Show a stored run again, in any format",
          arguments->files.with_options(
              {{"RUN", "", "Its id, or the start of it; the latest by default", &arguments->run}}),
          [arguments](const Globals& globals) { return report_action(*arguments, globals); }};
}

}  // namespace assay
