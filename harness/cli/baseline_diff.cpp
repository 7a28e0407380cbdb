#include <algorithm>

#include "base/json.h"
#include "baseline/diff_text.h"
#include "cli/baseline.h"

namespace assay {
namespace {

struct DiffArguments {
  std::string revision;
  std::vector<std::string> benchmarks;
  std::optional<std::string> markdown;
};

int diff_action(const DiffArguments& arguments, const Globals& globals) {
  discard_old_output(arguments.markdown);
  Console console(globals, arguments.markdown == "-");
  const BaselineDiff diff =
      diff_baselines(find_project(globals.state), arguments.revision, arguments.benchmarks);
  console.print(render_baseline_diff(diff, console.palette()));
  if (arguments.markdown) write_output(*arguments.markdown, render_baseline_diff_markdown(diff));
  console.write_json(to_json(diff));
  const bool unreadable =
      std::ranges::count(diff.differences, DiffState::kUnreadable, &BaselineDifference::state) > 0;
  return unreadable ? kStatusFailed : kStatusOk;
}

}  // namespace

Subcommand baseline_diff_command() {
  const auto arguments = std::make_shared<DiffArguments>();
  return {"diff",
          "Show how the baselines differ from those at a git revision",
          {{"REF", "", "A git revision, such as origin/main", &arguments->revision, true},
           {"BENCHMARK", "", "Names or globs; all by default", &arguments->benchmarks},
           {"--markdown", "FILE", "Write it for a pull request", &arguments->markdown}},
          [arguments](const Globals& globals) { return diff_action(*arguments, globals); }};
}

}  // namespace assay
