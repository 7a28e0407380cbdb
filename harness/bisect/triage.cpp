#include "bisect/triage.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <climits>
#include <cmath>
#include <map>
#include <set>

#include "base/parallel.h"
#include "bisect/inquiry.h"
#include "model/groups.h"
#include "store/stored_run.h"

namespace assay::bisect {
namespace {

// Ends the work as Ctrl-C does once the time is up, by throwing Interrupted.
class RunnerWithDeadline : public CommandRunner {
 public:
  explicit RunnerWithDeadline(std::optional<double> seconds)
      : seconds_(seconds.value_or(HUGE_VAL)) {}

  double seconds_left() const {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
    if (spent.count() >= seconds_) throw Interrupted(0);
    return seconds_ - spent.count();
  }

  Exit run(const Process& process) override {
    Process limited = process;
    limited.timeout = std::min(process.timeout, seconds_left());
    Exit exit = run_process(limited);
    seconds_left();
    return exit;
  }

 private:
  double seconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

class Triager {
 public:
  Triager(const Project& project, const TriageRequest& request, const Progress& progress,
          Report& report, size_t count)
      : project_(project),
        request_(request),
        progress_(progress),
        report_(report),
        count_(count),
        runner_(request.seconds) {}

  size_t triaged() const { return triaged_; }
  size_t probes() const { return probes_; }

  void triage(const std::string& candidate, const std::vector<Result*>& results) {
    const Plan plan = plan_for(candidate, results);
    KnownPasses passes;
    for (const Result& result : report_.results) {
      if (result.candidate == candidate && !result.triage.pass.empty())
        passes.add({.name = result.triage.pass, .flag = result.triage.cure});
    }
    std::map<std::string_view, std::vector<Result*>> by_benchmark;
    for (Result* result : results) by_benchmark[result->benchmark].push_back(result);
    Lab lab(plan, {.runner = &runner_});
    parallel_for(plan.benchmarks.size(), request_.jobs, [&](size_t index) {
      runner_.seconds_left();
      Bench bench(lab, index);
      for (Result* result : by_benchmark.at(bench.benchmark().name)) {
        show(*result, "building and running both sides");
        result->triage = answers_for(*result, bench, passes);
        result->triage.note = plan.secrets_of(bench.benchmark()).hidden(result->triage.note);
        ++triaged_;
      }
    });
  }

 private:
  Plan plan_for(const std::string& candidate, const std::vector<Result*>& results) const {
    RunRequest request = {.reference = candidate, .jobs = request_.jobs};
    if (report_.against.empty()) {
      request.reference = report_.reference;
      request.candidates = {{candidate}};
    } else {
      request.against = report_.against;
    }
    for (const Result* result : results) request.benchmarks.push_back(result->benchmark);
    Plan plan = make_plan(project_, request);
    // If a benchmark has left the rules, its name may now select a whole group of others.
    const std::set named(request.benchmarks.begin(), request.benchmarks.end());
    std::erase_if(plan.benchmarks, [&](const Benchmark& one) { return !named.contains(one.name); });
    probe_variants(plan);
    return plan;
  }

  void show(const Result& result, const std::string& doing) const {
    progress_(fmt::format("{} of {} done; {}: {}", triaged_.load(), count_,
                          label_of(result.benchmark, result.mode), doing));
  }

  Triage answers_for(const Result& result, Bench& bench, KnownPasses& passes) {
    const Mode* const mode = bench.benchmark().find_mode(result.mode);
    if (!mode || bench.lab().plan().skip_reason(*mode, 0))
      return {.note = "today's rule does not run it"};
    try {
      Inquiry inquiry(bench, {result.mode}, false,
                      [&](const std::string& doing) { show(result, doing); });
      if (!inquiry.known()) return {.note = "the sides agree now"};
      if ((inquiry.known()->fault.kind == FaultKind::kMismatch) !=
          (result.verdict == Verdict::kMismatch))
        return {.note = "it fails in another way now; run again"};
      inquiry.triage(passes);
      throw_if_interrupted();
      probes_ += inquiry.answers().builds;
      return triage_of(inquiry.answers());
    } catch (const std::runtime_error& error) {
      return {.note = one_line(error.what(), 400)};
    }
  }

  const Project& project_;
  const TriageRequest& request_;
  const Progress& progress_;
  Report& report_;
  size_t count_;
  RunnerWithDeadline runner_;
  std::atomic<size_t> triaged_ = 0;
  std::atomic<size_t> probes_ = 0;
};

}  // namespace

Triage triage_of(const Answers& answers) {
  return {.cause = answers.cause ? std::string(name_of(answers.cause->cause)) : "",
          .pass = answers.pass ? answers.pass->name : "",
          .cure = answers.pass ? answers.pass->flag : "",
          .note = answers.skipped.empty() ? "" : one_line(answers.skipped.front().reason, 400)};
}

TriageOutcome run_triage(const Project& project, const TriageRequest& request,
                         const Progress& progress) {
  LatestRun run = load_latest_run(project, request.benchmarks);
  std::vector<Result*> open;
  for (const size_t index : run.picked) {
    Result& result = run.report.results[index];
    if (can_be_triaged(result) && !result.triage.has_answer()) open.push_back(&result);
  }
  // Results that an earlier triage tried in vain wait until no new ones are left, or they would use
  // up the time again.
  const auto is_new = [](const Result* result) { return result->triage.note.empty(); };
  if (std::ranges::any_of(open, is_new)) std::erase_if(open, std::not_fn(is_new));
  std::map<std::string, std::vector<Result*>> by_candidate;
  for (Result* result : open) by_candidate[result->candidate.value_or("")].push_back(result);

  catch_interrupts();
  Triager triager(project, request, progress, run.report, open.size());
  const auto store = [&] {
    if (triager.triaged() > 0) History(project.state).record(run.report, INT_MAX);
  };
  try {
    for (const auto& [candidate, results] : by_candidate) triager.triage(candidate, results);
  } catch (const Interrupted&) {
    // What is known so far is kept.
  } catch (const std::runtime_error&) {
    store();
    throw;
  }
  store();
  return {std::move(run.report), triager.triaged(), open.size() - triager.triaged(),
          triager.probes()};
}

}  // namespace assay::bisect
