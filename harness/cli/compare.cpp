#include "base/json_writing.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "judge/compare_files.h"
#include "judge/doubts.h"
#include "model/rule.h"
#include "report/remarks.h"
#include "report/terminal/terminal.h"
#include "store/formats/comparison_json.h"
#include "store/formats/result_json.h"

namespace assay {
namespace {

int compare_action(const CompareRequest& request, const Globals& globals) {
  Console console(globals, false, {request.expected, request.actual});
  const ComparedFiles compared = compare_files(request);
  const auto& [comparison, warnings] = compared;
  const int status = status_of(compared);
  const Palette& palette = console.palette();
  const std::string tolerance =
      comparison.tolerance.empty() ? "" : " (" + one_line(comparison.tolerance) + ")";
  std::string word = comparison.agree ? palette.good("agree") : palette.bad("differ");
  if (status == kStatusTrouble) word = palette.caution("unproven");
  console.print(fmt::format("{} under the policy {}{}; difference: {}\n", word,
                            name_of(comparison.policy), tolerance, name_of(comparison.difference)));
  if (!comparison.agree || comparison.tolerated())
    console.print(render_comparison(comparison, palette, 2));
  for (const Warning& warning : warnings) {
    const std::string text =
        &warning == open_doubt(warnings) ? describe_doubt(warning) : describe_warning(warning);
    console.note(fmt::format("assay: warning {}: {}", name_of(warning.kind), text));
  }
  Json json = to_json(comparison);
  json["status"] = status;
  json["warnings"] = json_list(warnings, [](const Warning& warning) { return to_json(warning); });
  console.write_json(json);
  return status;
}

}  // namespace

Subcommand compare_command() {
  const auto request = std::make_shared<CompareRequest>();
  return {
      "compare",
      "Compare two files, pipes or folders, with no project",
      {
          {"EXPECTED", "", "A file, a pipe, a folder, or - for standard input", &request->expected,
           true},
          {"ACTUAL", "", "The same", &request->actual, true},
          {"--policy", "P", "exact, normalized (the default) or tolerance", &request->policy, false,
           all_names<PolicyKind>()},
          {"--drop", "RE", "Leave out matching lines; may be repeated", &request->drop},
          {"--mask", "RE", "Hide each match, or its groups; may be repeated", &request->mask},
          {"--drop-field", "NAME",
           "Leave out the fields that a name or glob matches; may be repeated",
           &request->drop_field},
          {"--abs", "X", "Allow this absolute error", &request->abs},
          {"--rel", "X", "Allow this error, relative to the expected value", &request->rel},
          {"--last-digit", "", "Allow one unit in the last printed place", &request->last_digit},
          {"--format", "F",
           "How to read both: text by default; npy, hdf5 and netcdf are recognized",
           &request->format, false, all_names<Format>()},
          {"--dtype", "T", "The elements of Fortran records; a tolerance needs it", &request->dtype,
           false, all_names<RecordType>()},
          {"--rule", "FILE", "Start from a rule's normalize and current", &request->rule},
          {"--mode", "M", "Use this mode of the rule", &request->mode},
          {"--output", "NAME",
           "Which of the rule's outputs this is; its only one, or stdout, by default",
           &request->output},
          {"--allow-empty", "", "Let two blank sides agree", &request->allow_empty},
      },
      [request](const Globals& globals) { return compare_action(*request, globals); }};
}

}  // namespace assay
