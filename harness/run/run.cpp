#include "run/run.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <set>

#include "base/text.h"
#include "os/files.h"
#include "os/host.h"
#include "os/interrupt.h"
#include "run/scheduler.h"
#include "store/runs.h"

namespace assay {

Report run_benchmarks(Plan plan, const std::optional<std::string>& parent,
                      const RunListener& listener, CommandRunner& runner) {
  const auto start = std::chrono::steady_clock::now();
  catch_interrupts();
  probe_variants(plan);
  if (!parent) make_room(plan.project, plan.suite);
  Report report = start_report(plan);
  const RunFolder folder(
      plan.project.state,
      parent ? fmt::format("{}/shard-{}", *parent, report.shard->index) : report.run);
  report.folders = {folder.name()};
  listener.started(plan, report);
  RunOutcome outcome = run_plan(plan, folder.path(), listener, runner);
  report.results = std::move(outcome.results);
  report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  // Slurm may start an interrupted task again.
  if (parent) throw_if_interrupted();
  try {
    folder.save(outcome.captures);
    if (!parent) record_run(plan.project, plan.suite, report);
  } catch (const Error& error) {
    report.unstored = error.what();
  }
  return report;
}

void make_room(const Project& project, const Suite& suite) {
  make_state_folder(project);

  // A history that cannot be used should say so now, not after hours of work.
  clear_old_runs(project.state, History(project.state), suite.keep_runs);
}

void record_run(const Project& project, const Suite& suite, const Report& report) {
  make_state_folder(project);
  History history(project.state);
  history.record(report, std::max(suite.keep_history, suite.keep_runs));
  if (!was_interrupted()) clear_old_runs(project.state, history, suite.keep_runs);
}

std::vector<std::string> failed_benchmarks(const Plan& plan, const RunListener& listener) {
  const auto failures = History(plan.project.state).latest_failures(identity_of(plan.project));
  if (!failures) fail("--failed needs a stored run, and there is none; start with: assay run");
  std::vector<std::string> names;
  std::set<std::string> left_out;
  for (const Benchmark& benchmark : plan.benchmarks) {
    for (const Mode& mode : benchmark.modes) {
      const auto failed = failures->find({benchmark.name, mode.name});
      if (failed == failures->end()) continue;
      if (names.empty() || names.back() != benchmark.name) names.push_back(benchmark.name);
      left_out.insert(failed->second.begin(), failed->second.end());
    }
  }
  left_out.erase("");
  for (const Side& side : plan.candidates()) left_out.erase(side.variant.name);
  for (const std::string& name : left_out)
    listener.note(printable(fmt::format(
        "{0} failed, and is no candidate of this run; to try it again, add: --candidate {0}",
        shell_quote(name))));
  return names;
}

}  // namespace assay
