#include <algorithm>
#include <functional>

#include "base/parallel.h"
#include "base/text.h"
#include "judge/stale_outputs.h"
#include "os/host.h"
#include "run/benchmark_judge.h"
#include "run/run.h"
#include "store/stored_run.h"

namespace assay {
namespace {

// A mode that today's rule compares is judged, or is an error. It is never passed over.
void rejudge_mode(const Benchmark& benchmark, ModeJudge& mode, StoredRun& stored) {
  const std::string& run = stored.report.run;
  const ModeName name = {benchmark.name, mode.mode().name};
  const auto captures = stored.captures.find(name);
  if (!mode.mode().is_compared()) return;
  if (captures == stored.captures.end())
    return mode.give_up(fmt::format("run {} has no outputs of it; run it again", run));
  if (const auto stale = why_stale(captures->second, mode.mode())) return mode.give_up(*stale);
  for (const std::string& secret : captures->second.secrets) {
    if (caller_environment().contains(secret)) continue;
    return mode.give_up(fmt::format(
        "run {} had ${}, whose value a report must hide; set it as it was then", run, secret));
  }
  try {
    mode.observe(std::move(captures->second));
  } catch (const Error& error) {
    mode.give_up(one_line(error.what(), 600));
  }
}

// Nothing is run or timed here, so what went wrong in timing cannot be shown to be right now.
void keep_stored_failure(const StoredRun& stored, const Mode& mode, const Invocation& invocation,
                         Result& result) {
  const auto [first, last] =
      stored.uncompared_failures.equal_range({result.benchmark, result.mode});
  const auto found = std::find_if(
      first, last, [&](auto& one) { return one.second.candidate == result.candidate; });
  if (found == last) return;
  const Result& old = found->second;
  const bool was_not_judged = !mode.is_compared() && !mode.skip;
  const bool broke_the_gate = allows_timing(old.verdict) && allows_timing(result.verdict);
  if (!was_not_judged && !broke_the_gate) return;
  result = old;
  result.reason += "; only a real run can judge that again";
  adopt_commands(result, invocation, stored.report.invocation);
}

// What an optional variant lacked in that run, it lacks here.
void mark_unavailable(Plan& plan, const StoredRun& stored) {
  for (Side& side : plan.sides) {
    const bool has_run = std::ranges::any_of(stored.captures, [&](const auto& entry) {
      return side.is_reference() || entry.second.candidate(side.variant.name) != nullptr;
    });
    const bool was_asked =
        side.is_reference() || std::ranges::count(stored.report.candidates, side.variant.name) > 0;
    if (side.variant.optional && was_asked && !has_run)
      side.unavailable = "it was not run in run " + stored.report.run;
  }
}

// Without names, the benchmarks and modes of that run, and the modes that they have gained since.
void keep_what_ran(Plan& plan, const StoredRun& stored) {
  const auto has_run = [&](const Benchmark& benchmark) {
    const auto first = stored.verdicts.lower_bound({benchmark.name, ""});
    return first != stored.verdicts.end() && first->first.benchmark == benchmark.name;
  };
  for (const Benchmark& benchmark : plan.benchmarks) {
    if (!has_run(benchmark) && std::ranges::count(plan.request.benchmarks, benchmark.name) > 0)
      fail("run {} has no outputs of '{}'; name another run, or: {}", stored.report.run,
           benchmark.name, plan.project.command("run " + shell_quote(benchmark.name)));
  }
  if (plan.request.benchmarks.empty()) std::erase_if(plan.benchmarks, std::not_fn(has_run));
}

}  // namespace

Report rejudge_run(const Project& project, const std::optional<std::string>& id, RunRequest request,
                   const RunListener& listener) {
  StoredRun stored = load_stored_run(project, History(project.state), id);
  const Report& old = stored.report;
  const std::string reference =
      old.against.empty() || old.candidates.empty() ? old.reference : old.candidates.front();
  if (request.reference.value_or(reference) != reference)
    fail("the reference of run {} was '{}'", old.run, old.reference);
  if (!request.candidates) request.candidates = old.candidates;
  if (!old.against.empty()) request.against = old.against;
  request.reference = reference;
  request.no_timing = true;
  request.further_modes.earlier = false;

  Plan plan = make_plan(project, request);
  keep_what_ran(plan, stored);
  mark_unavailable(plan, stored);
  stored.verdicts.clear();
  Report report = start_report(plan);
  report.rejudged = old.rejudged.empty() ? old.run : old.rejudged;
  report.folders = old.folders;
  report.hardware = old.hardware;
  report.toolchains = old.toolchains;
  listener.started(plan, report);

  std::vector<size_t> starts = {0};
  for (const Benchmark& benchmark : plan.benchmarks)
    starts.push_back(starts.back() + benchmark.modes.size() * plan.pairings());
  report.results.resize(starts.back());
  parallel_for(plan.benchmarks.size(), request.jobs, [&](size_t index) {
    BenchmarkJudge judge(plan, plan.benchmarks[index]);
    for (ModeJudge& mode : judge.modes()) rejudge_mode(plan.benchmarks[index], mode, stored);
    std::vector<Result> results = judge.results_or_errors();
    for (Result& result : results)
      keep_stored_failure(stored, *plan.benchmarks[index].find_mode(result.mode), report.invocation,
                          result);
    announce_unsuspected(results, listener);
    std::ranges::move(results, report.results.begin() + static_cast<ptrdiff_t>(starts[index]));
  });
  settle_and_announce(report.results, plan, listener);
  record_run(project, plan.suite, report);
  return report;
}

}  // namespace assay
