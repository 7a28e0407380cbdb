#include "diff/diff.h"

#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "diff/diff_text.h"

namespace assay {
namespace {

struct CodeDiffArguments {
  RunRequest request;
  std::vector<std::string> candidates;
  std::optional<int> jobs;
  std::optional<std::string> function;
  std::optional<std::string> html;
  std::optional<std::string> markdown;
};

int code_diff_action(const CodeDiffArguments& arguments, const Globals& globals) {
  RunRequest request = arguments.request;
  if (!arguments.candidates.empty()) request.candidates = arguments.candidates;
  if (request.against && request.candidates)
    fail("--against has its own candidate, so it takes no --candidate");
  request.jobs = job_count(arguments.jobs);
  for (const auto& file : {globals.json, arguments.html, arguments.markdown})
    discard_old_output(file);
  const Plan plan = make_plan(find_project(globals.state), request);
  const std::string command =
      "assay diff" + plan.reference_flag() +
      (request.against ? " --against " + shell_quote(*request.against) : "");

  Console console(globals, arguments.html == "-" || arguments.markdown == "-");
  const auto diffs = diff::diff_benchmarks(
      plan, arguments.function, {[&](const std::string& text) { console.show_progress(text); }});
  console.show_progress("");
  console.print(arguments.function
                    ? diff::render_function(diffs, *arguments.function, console.palette())
                    : diff::render_list(diffs, command));
  if (console.wants_json()) console.write_json(diff::to_json(diffs));
  if (arguments.html) write_output(*arguments.html, diff::render_html(diffs));
  if (arguments.markdown) write_output(*arguments.markdown, diff::render_markdown(diffs));
  return diff::status_of(diffs);
}

}  // namespace

Subcommand diff_command() {
  const auto arguments = std::make_shared<CodeDiffArguments>();
  RunRequest& request = arguments->request;
  return {
      "diff",
      "Build both sides, and say which functions' machine code differs",
      {{"BENCHMARK", "", "Names or globs; all by default", &request.benchmarks},
       {"--reference", "V", "The variant to compare with", &request.reference},
       {"--candidate", "V", "A variant, group or glob; may be repeated", &arguments->candidates},
       {"--against", "REF", "Compare the working tree with this git revision", &request.against},
       {"--function", "NAME", "Show how this function's instructions differ", &arguments->function},
       {"--html", "FILE", "Write the list and the largest diffs as a page", &arguments->html},
       {"--markdown", "FILE", "The same as Markdown", &arguments->markdown},
       {"-j,--jobs", "N", "Commands to run at once; the cores by default", &arguments->jobs}},
      [arguments](const Globals& globals) { return code_diff_action(*arguments, globals); }};
}

}  // namespace assay
