#include "base/json.h"
#include "baseline/decision_log.h"
#include "baseline/maintenance.h"
#include "cli/baseline.h"

namespace assay {
namespace {

struct LogArguments {
  std::vector<std::string> benchmarks;
  std::optional<std::string> markdown;
};

int log_action(const LogArguments& arguments, const Globals& globals) {
  discard_old_output(arguments.markdown);
  Console console(globals, arguments.markdown == "-");
  std::vector<std::string> problems;
  const auto decisions =
      decisions_about(find_project(globals.state), arguments.benchmarks, problems);
  console.print(render_decisions(decisions, console.palette()));
  if (arguments.markdown) write_output(*arguments.markdown, render_decisions_markdown(decisions));
  Json list = Json::array();
  for (const Decision& decision : decisions) list.push_back(to_json(decision));
  console.write_json({{"decisions", list}});
  if (!problems.empty()) throw Error(join(problems, "\n"));
  return kStatusOk;
}

}  // namespace

Subcommand baseline_log_command() {
  const auto arguments = std::make_shared<LogArguments>();
  return {"log",
          "List the decisions, newest first",
          {{"BENCHMARK", "", "Names or globs; all by default", &arguments->benchmarks},
           {"--markdown", "FILE", "Write the log as Markdown", &arguments->markdown}},
          [arguments](const Globals& globals) { return log_action(*arguments, globals); }};
}

}  // namespace assay
