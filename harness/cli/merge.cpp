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
  bool force = false;
};

int merge_action(const MergeArguments& arguments, const Globals& globals) {
  arguments.files.check(globals);
  // As in `merge --json shard-*.json`, where the first shard takes the place of a forgotten name.
  for (const std::string& file : arguments.files.destinations(globals)) {
    if (holds_a_shard(file))
      fail("{} is a shard, so no report is written to it; is a file name missing before it?", file);
  }
  arguments.files.discard_old(globals, arguments.shards);
  Console console(globals, arguments.files.takes_stdout(), arguments.shards);
  Report report = merge_files(arguments.shards);
  if (!arguments.force) refuse_used_shards(report, globals.state);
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
          arguments->files.with_options(
              {{"FILE", "", "What each 'run --shard' wrote with --json", &arguments->shards, true},
               {"--force", "", "Also join a shard that was merged with others before",
                &arguments->force}}),
          [arguments](const Globals& globals) { return merge_action(*arguments, globals); }};
}

}  // namespace assay
