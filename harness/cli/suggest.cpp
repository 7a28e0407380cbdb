#include "base/json.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "lab/reference_runs.h"
#include "suggest/suggest_benchmark.h"
#include "suggest/suggestion_text.h"

namespace assay {
namespace {

struct SuggestArguments {
  RunRequest request;
  bool from = false;
  bool write = false;
};

int suggest_from_action(const SuggestArguments& arguments, Console& console) {
  if (arguments.write || arguments.request.reference) {
    fail("--from works with no project, so it takes neither --write nor --reference");
  }
  const RuleSuggestion suggestion = suggest_from_files(arguments.request.benchmarks);
  console.print(suggestion_yaml(suggestion));
  console.write_json(to_json(suggestion.modes, std::nullopt));
  return all_is_explained(suggestion.modes) ? kStatusOk : kStatusFailed;
}

int suggest_action(const SuggestArguments& arguments, const Globals& globals) {
  // First, since in `--from --json a.log b.log` a log takes the place of a forgotten name.
  if (arguments.from && arguments.request.benchmarks.size() < 2)
    fail("--from needs two or more outputs of one program, to see what moves");
  Console console(globals, false, arguments.request.benchmarks);
  if (arguments.from) return suggest_from_action(arguments, console);
  if (arguments.request.benchmarks.size() != 1) {
    fail("name one benchmark, or saved outputs with: assay suggest --from FILE FILE");
  }
  const Plan plan = make_reference_plan(find_project(globals.state), arguments.request);
  const RuleSuggestion suggestion =
      suggest_for_rule(plan, {[&](const std::string& text) { console.show_progress(text); }});
  console.show_progress("");
  console.print(suggestion_yaml(suggestion));

  const std::optional<std::string> written =
      arguments.write ? write_suggestions(plan, suggestion) : std::nullopt;
  console.note(printable(suggestion_outcome(plan, suggestion, written.has_value())));
  console.write_json(to_json(suggestion.modes, written));
  return all_is_explained(suggestion.modes) ? kStatusOk : kStatusFailed;
}

}  // namespace

Subcommand suggest_command() {
  const auto arguments = std::make_shared<SuggestArguments>();
  return {"suggest",
          "Propose the steps that hide what moves between runs",
          {{"NAME", "", "A benchmark, a rule with cases or, with --from, two or more files",
            &arguments->request.benchmarks},
           {"--write", "", "Add the steps to the rule", &arguments->write},
           {"--from", "", "Work from saved outputs of one program", &arguments->from},
           {"--reference", "V", "The variant to run", &arguments->request.reference}},
          [arguments](const Globals& globals) { return suggest_action(*arguments, globals); }};
}

}  // namespace assay
