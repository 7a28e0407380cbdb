#include "bisect/triage.h"

#include "base/json.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "os/interrupt.h"
#include "report/terminal/groups.h"
#include "store/formats/report_json.h"

namespace assay {
namespace {

struct TriageArguments {
  std::vector<std::string> benchmarks;
  std::optional<std::string> duration;
  std::optional<int> jobs;
};

int triage_action(const TriageArguments& arguments, const Globals& globals) {
  bisect::TriageRequest request = {arguments.benchmarks, job_count(arguments.jobs)};
  if (arguments.duration) request.seconds = parse_duration("--for", *arguments.duration);
  Console console(globals);
  const Project project = find_project(globals.state);
  bisect::TriageOutcome outcome = bisect::run_triage(
      project, request, [&](const std::string& text) { console.show_progress(text); });
  console.show_progress("");
  set_invocation(outcome.report, project.invocation);
  const std::string groups =
      render_groups(outcome.report, {.ends_the_output = true}, console.palette());
  console.print(groups + (groups.empty() ? "" : "\n"));
  console.print(outcome.triaged + outcome.left == 0
                    ? "no mismatch or failed run is left to triage\n"
                    : fmt::format("{} triaged in {}{}\n", count_of(outcome.triaged, "result"),
                                  count_of(outcome.probes, "probe"),
                                  outcome.left == 0 ? ""
                                                    : fmt::format("; {} left for the next triage",
                                                                  outcome.left)));
  console.write_json({{"run", outcome.report.run},
                      {"triaged", outcome.triaged},
                      {"left", outcome.left},
                      {"probes", outcome.probes},
                      {"groups", groups_json(outcome.report)}});
  throw_if_interrupted();
  return kStatusOk;
}

}  // namespace

Subcommand triage_command() {
  const auto arguments = std::make_shared<TriageArguments>();
  return {"triage",
          "Split the latest run's wrong answers by cause and compiler pass",
          {{"BENCHMARK", "", "Names or globs; all by default", &arguments->benchmarks},
           {"--for", "DURATION", "Stop after this long: 90s, 10m, 8h", &arguments->duration},
           {"-j,--jobs", "N", "Commands to run at once; the cores by default", &arguments->jobs}},
          [arguments](const Globals& globals) { return triage_action(*arguments, globals); }};
}

}  // namespace assay
