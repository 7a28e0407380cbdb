#include "run/run.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>
#include <set>

#include "base/text.h"
#include "os/files.h"
#include "os/host.h"
#include "os/interrupt.h"
#include "run/scheduler.h"

namespace assay {
namespace {

// The flags that give a run the sides between which that failed. Under --against, the reference is
// called VARIANT@REVISION.
std::string flags_for_sides_of(const LatestFailure& failure) {
  const std::string against = failure.candidate + "@";
  if (failure.reference.starts_with(against)) {
    return fmt::format("--reference {} --against {}", shell_quote(failure.candidate),
                       shell_quote(failure.reference.substr(against.size())));
  }
  std::string reference = "--reference " + shell_quote(failure.reference);
  if (failure.candidate.empty()) return reference;
  return reference + " --candidate " + shell_quote(failure.candidate);
}

}  // namespace

Report run_benchmarks(Plan plan, const std::optional<std::string>& parent,
                      const RunListener& listener, CommandRunner& runner) {
  const auto start = std::chrono::steady_clock::now();
  catch_interrupts();
  probe_variants(plan);
  if (!parent) prepare_state_folder(plan.project, plan.suite);
  Report report = start_report(plan);
  const RunFolder folder(
      plan.project.state,
      parent ? fmt::format("{}/shard-{}", *parent, report.shard->index) : report.run);
  report.folders = {folder.name()};
  listener.started(plan, report);
  const bool is_recorded = !parent && plan.request.is_recorded;
  if (is_recorded) begin_run(plan, report);
  RunJournal journal(folder.path());
  RunListener noting = listener;
  noting.judged = [&](const std::vector<Result>& results) {
    journal.note(results);
    listener.judged(results);
  };
  RunOutcome outcome =
      run_plan(plan, folder, noting, runner,
               is_recorded ? surprise_by_history(plan.project, report) : IsSurprising());
  report.results = std::move(outcome.results);
  report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  store_run(plan, folder, outcome.captures, is_recorded, report);
  return report;
}

void begin_run(const Plan& plan, const Report& report) {
  std::vector<PlannedResult> planned;
  for (const Benchmark& benchmark : plan.benchmarks) {
    for (const Mode& mode : benchmark.modes) {
      for (size_t pairing = 0; pairing < plan.pairings() && !mode.is_supporting; ++pairing) {
        if (plan.skip_reason(mode, pairing)) continue;
        const Side* const candidate = plan.candidate(pairing);
        planned.push_back({{benchmark.name, mode.name}, candidate ? candidate->variant.name : ""});
      }
    }
  }
  History(plan.project.state).begin(report, planned);
}

void store_run(const Plan& plan, const RunFolder& folder, const std::vector<ModeCaptures>& captures,
               bool record, Report& report) {
  try {
    folder.save(captures);
    if (record) record_run(plan.project, plan.suite, report);
  } catch (const Error& error) {
    report.unstored = error.what();
  }
}

void record_run(const Project& project, const Suite& suite, const Report& report) {
  make_state_folder(project);
  History history(project.state);
  history.record(report, std::max(suite.keep_history, suite.keep_runs));
  if (!was_interrupted()) clear_old_runs(project.state, history, suite.keep_runs);
}

std::vector<std::string> failed_benchmarks(const Plan& plan, const RunListener& listener) {
  const auto failures = History(plan.project.state).latest_failures(identity_of(plan.project));
  if (!failures)
    fail("--failed needs a stored run, and there is none; start with: {}",
         plan.project.command("run"));
  std::map<std::string, const Benchmark*> known;
  for (const Benchmark& benchmark : plan.benchmarks) known[benchmark.name] = &benchmark;
  std::set<std::string> names;
  std::set<std::string> other_sides;
  for (const LatestFailure& failure : *failures) {
    const auto benchmark = known.find(failure.name.benchmark);
    if (benchmark == known.end()) continue;
    // A mode that is gone may have been renamed or split, until the benchmark has run again.
    const Mode* const mode = benchmark->second->find_mode(failure.name.mode);
    if (mode ? mode->skip || (failure.is_of_timing && !mode->is_timed())
             : !failure.is_newest_of_benchmark)
      continue;
    const auto is_it = [&](const Side& side) { return side.variant.name == failure.candidate; };
    const bool has_these_sides =
        failure.reference == plan.reference().variant.name &&
        (failure.candidate.empty() || std::ranges::any_of(plan.candidates(), is_it));
    if (failure.is_newest || (has_these_sides && !failure.candidate.empty()))
      names.insert(failure.name.benchmark);
    if (has_these_sides || !failure.is_newest) continue;
    other_sides.insert(flags_for_sides_of(failure));
  }
  for (const std::string& flags : other_sides)
    listener.note(
        printable("something failed between other sides than this run has; to try that again: " +
                  plan.project.command("run --failed " + flags)));
  return {names.begin(), names.end()};
}

}  // namespace assay
