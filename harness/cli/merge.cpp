#include "run/shards/merge.h"

#include "cli/commands.h"
#include "cli/report_files.h"
#include "report/terminal/terminal.h"
#include "rules/project.h"

namespace assay {
namespace {

struct MergeArguments {
  std::vector<std::string> shards;
  ReportFiles files;
};

int merge_action(const MergeArguments& arguments, const Globals& globals) {
  arguments.files.check(globals);
  arguments.files.discard_old(globals, arguments.shards);
  Console console(globals, arguments.files.takes_stdout());
  Report report = merge_files(arguments.shards);
  const auto state = record_merged_run(report, globals.state);
  const std::filesystem::path root = find_project_root().value_or(report.invocation.folder);
  set_invocation(report, invocation_for(root, globals.state));
  console.print(render_terminal(report, console.palette()));
  arguments.files.write(report, root, state, console);
  return final_status(report, console);
}

}  // namespace

Subcommand merge_command() {
  const auto arguments = std::make_shared<MergeArguments>();
  return {"merge", "Join the JSON of shards into one run",
          arguments->files.with_options({{"FILE", "", "What each 'run --shard' wrote with --json",
                                          &arguments->shards, true}}),
          [arguments](const Globals& globals) { return merge_action(*arguments, globals); }};
}

}  // namespace assay
