#include <algorithm>

#include "base/parallel.h"
#include "run/benchmark_judge.h"
#include "run/run.h"
#include "store/stored_run.h"

namespace assay {
namespace {

std::vector<Result> rejudge_benchmark(const Plan& plan, const Benchmark& benchmark,
                                      const StoredRun& stored) {
  BenchmarkJudge judge(plan, benchmark);
  for (ModeJudge& mode : judge.modes()) {
    const ModeCaptures* captures = stored.find(benchmark.name, mode.mode().name);
    if (captures && mode.mode().is_compared()) {
      mode.observe(*captures);
    } else {
      mode.skip(fmt::format("run {} has no outputs of it", stored.report.run));
    }
  }
  return judge.results();
}

}  // namespace

Report rejudge_run(const Project& project, const std::optional<std::string>& id, RunRequest request,
                   const RunListener& listener) {
  const StoredRun stored = load_stored_run(project, History(project.state), id);
  const Report& old = stored.report;
  if (request.reference.value_or(old.reference) != old.reference)
    fail("the reference of run {} was '{}'", old.run, old.reference);
  if (!request.candidates) request.candidates = old.candidates;
  request.reference = old.reference;
  request.no_timing = true;
  Plan plan = make_plan(project, request);
  if (request.benchmarks.empty()) {
    std::erase_if(plan.benchmarks, [&](const Benchmark& benchmark) {
      return std::ranges::count(old.results, benchmark.name, &Result::benchmark) == 0;
    });
  }

  Report report = start_report(plan);
  report.rejudged = old.rejudged.empty() ? old.run : old.rejudged;
  report.folders = old.folders;
  report.hardware = old.hardware;
  report.toolchains = old.toolchains;
  listener.started(plan, report);
  std::vector<std::vector<Result>> results(plan.benchmarks.size());
  parallel_for(results.size(), request.jobs, [&](size_t index) {
    results[index] = rejudge_benchmark(plan, plan.benchmarks[index], stored);
    listener.judged(results[index]);
  });
  for (std::vector<Result>& own : results)
    std::ranges::move(own, std::back_inserter(report.results));
  record_run(project, plan.suite, report);
  return report;
}

}  // namespace assay
