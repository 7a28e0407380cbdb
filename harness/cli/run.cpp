#include "run/run.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/report_files.h"
#include "cli/run_printer.h"
#include "model/metric_table.h"
#include "os/interrupt.h"
#include "run/git_bisect.h"

namespace assay {
namespace {

struct RunArguments {
  RunRequest request;
  std::vector<std::string> candidates;
  std::optional<int> jobs;
  std::optional<std::string> shard;
  std::optional<std::string> rejudge;
  bool slurm = false;
  std::optional<std::string> git_bisect;
  std::optional<int> shards;
  std::vector<std::string> sbatch;
  std::optional<std::string> task_of;
  ReportFiles files;
};

Shard parse_shard(const std::string& text) {
  Shard shard;
  int end = 0;
  const bool read = text.size() < 16 &&
                    std::sscanf(text.c_str(), "%d/%d%n", &shard.index, &shard.count, &end) == 2;
  if (!read || static_cast<size_t>(end) != text.size() || shard.index < 1 ||
      shard.index > shard.count) {
    fail("--shard takes I/N, with I from 1 to N, not '{}'", text);
  }
  return shard;
}

RunRequest request_of(const RunArguments& arguments) {
  RunRequest request = arguments.request;
  if (!arguments.candidates.empty()) request.candidates = arguments.candidates;
  if (arguments.shards.value_or(1) < 1) fail("--shards must be 1 or more");
  request.jobs = job_count(arguments.jobs);
  request.jobs_chosen = arguments.jobs.has_value();
  if (arguments.shard) request.shard = parse_shard(*arguments.shard);
  if (!(request.gates.max_slowdown.value_or(0) >= 0))
    fail("--max-slowdown must be a percentage, 0 or more");
  if (request.gates.max_slowdown && (request.no_timing || arguments.rejudge))
    fail("--max-slowdown needs timing, and this run would do none");
  if (arguments.slurm + arguments.shard.has_value() + arguments.rejudge.has_value() > 1)
    fail("use only one of --slurm, --shard and --rejudge");
  if (!arguments.slurm && (arguments.shards || !arguments.sbatch.empty()))
    fail("--shards and --sbatch go only with --slurm");
  if (request.gates.allow_drift && request.gates.fail_on_drift)
    fail("use only one of --allow-drift and --fail-on-drift");
  if (request.against && (request.candidates || arguments.rejudge))
    fail("--against has its own candidate, so it takes neither --candidate nor --rejudge");
  if (request.against == "") fail("--against needs a git revision, such as HEAD");
  if (request.only_failed && (arguments.shard || arguments.rejudge))
    fail("--failed goes with neither --shard nor --rejudge");
  if (arguments.task_of && !arguments.shard) fail("--task-of needs --shard");
  return request;
}

// Runs or rejudges, as the arguments say.
Report start_run(const RunArguments& arguments, const Project& project,
                 const RunListener& listener) {
  RunRequest request = request_of(arguments);
  if (arguments.rejudge) {
    // Ids start with the year, so in `--rejudge hotspot` the word is a benchmark.
    const std::string& word = *arguments.rejudge;
    const bool is_id = word.size() >= 4 && std::all_of(word.begin(), word.begin() + 4, is_digit);
    if (!is_id && !word.empty()) request.benchmarks.push_back(word);
    return rejudge_run(project, is_id ? arguments.rejudge : std::nullopt, request, listener);
  }
  Plan plan = make_plan(project, request);
  if (request.only_failed) {
    request.benchmarks = failed_benchmarks(plan, listener);
    if (request.benchmarks.empty()) {
      Report report = start_report(plan);
      report.whole = false;
      report.has_nothing_to_retry = true;
      return report;
    }
    plan = make_plan(project, request);
  }
  if (arguments.slurm) return run_on_slurm(plan, arguments.shards, arguments.sbatch, listener);
  CommandRunner runner;
  return run_benchmarks(std::move(plan), arguments.task_of, listener, runner);
}

int run_and_report(const RunArguments& arguments, const Globals& globals,
                   std::optional<BadCommit> sought) {
  arguments.files.check(globals);
  arguments.files.discard_old(globals);
  const Project project = find_project(globals.state);
  Console console(globals, arguments.files.takes_stdout());
  RunPrinter printer(console);
  Report report = start_run(arguments, project, printer.listener());
  console.show_progress("");
  if (report.has_nothing_to_retry) {
    console.note("nothing failed when it last ran, so there is nothing to run");
  } else {
    printer.finish(report);
  }
  const bool is_stored = report.unstored.empty() && !report.has_nothing_to_retry;
  arguments.files.write(report, project.root,
                        is_stored ? std::optional(project.state) : std::nullopt, console);
  throw_if_interrupted();
  const int status = final_status(report, console);
  return sought ? git_bisect_status(report, *sought) : status;
}

int run_action(RunArguments arguments, const Globals& globals) {
  if (!arguments.git_bisect) return run_and_report(arguments, globals, std::nullopt);
  // In `--git-bisect hotspot` the word is a benchmark.
  const auto sought = from_name<BadCommit>(*arguments.git_bisect);
  if (!sought && !arguments.git_bisect->empty())
    arguments.request.benchmarks.push_back(*arguments.git_bisect);
  arguments.request.is_recorded = false;
  // What the baseline says decides nothing here.
  arguments.request.gates.require_baseline = arguments.request.gates.fail_on_drift = false;
  return run_and_report(arguments, globals, sought.value_or(BadCommit::kRun));
}

}  // namespace

Subcommand run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  RunRequest& request = arguments->request;
  return {
      "run", "Build and run the benchmarks, compare the variants, and time them",
      arguments->files.with_options({
          {"BENCHMARK", "", "Names or globs; all by default", &request.benchmarks},
          {"--reference", "V", "The variant to compare with", &request.reference},
          {"--candidate", "V", "A variant, group or glob to check; may be repeated",
           &arguments->candidates},
          {"--against", "REF", "Compare the working tree with this git revision", &request.against},
          {"--failed", "", "Only the benchmarks that failed when they last ran",
           &request.only_failed},
          {"-j,--jobs", "N", "Commands to run at once; the cores by default", &arguments->jobs},
          {"--no-timing", "", "Leave out timed runs and performance modes", &request.no_timing},
          {.name = "--metric",
           .value = "M",
           .help = "The headline, over what the rules say",
           .target = &request.metric,
           .choices = headline_words()},
          {"--max-slowdown", "PERCENT", "Fail what is surely slower than this",
           &request.gates.max_slowdown},
          {"--allow-drift", "", "Exit 0, not 3, for baseline-drift", &request.gates.allow_drift},
          {"--fail-on-drift", "", "Exit 1, not 3, for baseline-drift",
           &request.gates.fail_on_drift},
          {"--require-baseline", "", "Exit 1 for no-baseline", &request.gates.require_baseline},
          {.name = "--rejudge",
           .value = "[RUN]",
           .help = "Apply today's rules to a stored run's outputs",
           .target = &arguments->rejudge,
           .value_optional = true},
          {.name = "--git-bisect",
           .value = "[build]",
           .help = "Exit 0, 1 or 125, as 'git bisect run' wants",
           .target = &arguments->git_bisect,
           .value_optional = true},
          {"--shard", "I/N", "Run the I-th of N parts of the suite", &arguments->shard},
          {"--slurm", "", "Run the shards as a Slurm job array", &arguments->slurm},
          {"--shards", "N", "How many shards --slurm makes", &arguments->shards},
          {"--sbatch", "OPTION", "Passed to sbatch: --sbatch=--time=30", &arguments->sbatch},
          {.name = "--task-of", .value = "RUN", .target = &arguments->task_of, .hidden = true},
      }),
      [arguments](const Globals& globals) { return run_action(*arguments, globals); }};
}

}  // namespace assay
