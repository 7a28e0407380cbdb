#include "audit/explain/explain.h"

#include "audit/audit_json.h"
#include "audit/audit_text.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/console.h"

namespace assay {
namespace {

int explain_action(const ExplainRequest& request, const Globals& globals) {
  Console console(globals);
  const std::vector<Explanation> explanations =
      explain_benchmark(find_project(globals.state), request);
  for (const Explanation& explanation : explanations) {
    console.print(render_explanation(explanation, console.palette()));
  }
  if (console.wants_json()) console.write_json(to_json(explanations));
  return kStatusOk;
}

}  // namespace

Subcommand explain_command() {
  const auto request = std::make_shared<ExplainRequest>();
  return {
      "explain",
      "Show the last output with what each step hides",
      {{.name = "BENCHMARK", .help = "Its name", .target = &request->benchmark, .required = true},
       {"--mode", "M", "Only this mode; the compared ones by default", &request->mode},
       {"--variant", "V", "Whose output; the reference's by default", &request->variant},
       {"--run", "ID", "A stored run; the benchmark's latest by default", &request->run},
       {"--all", "", "Leave out no line and cut none", &request->all}},
      [request](const Globals& globals) { return explain_action(*request, globals); }};
}

}  // namespace assay
