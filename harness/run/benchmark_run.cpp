#include "run/benchmark_run.h"

#include <algorithm>
#include <functional>
#include <map>

#include "judge/suspicions.h"
#include "lab/expectation.h"
#include "run/recheck.h"
#include "run/timed_runs.h"

namespace assay {
namespace {

// A supporting mode runs only for the files that a chosen mode reads, and has no result of its own.
// If it fails, the later modes are not judged: a file that it did not write may be there from the
// source.
void pass_on_supporting_failures(const std::vector<SideTask>& tasks,
                                 std::vector<Capture>& captures) {
  bool reference_skips = false;  // its task is the first of each mode
  for (size_t i = 0; i < tasks.size(); ++i) {
    const Mode& mode = *tasks[i].mode;
    const bool skips = asks_to_skip(captures[i], mode.check.expect);
    if (tasks[i].side->is_reference()) reference_skips = skips;
    if (!mode.is_supporting || (skips && reference_skips)) continue;
    const auto failure = inspect(captures[i], mode.check, Nan::kIsCompared).failure;
    for (size_t later = i + 1; failure && later < tasks.size(); ++later) {
      if (tasks[later].side != tasks[i].side || tasks[later].mode->build != mode.build ||
          captures[later].failure)
        continue;
      captures[later].failure = {
          .reason = fmt::format("{} in the earlier mode '{}', whose files this one may read",
                                failure->reason, mode.name),
          .log = failure->log,
          .blameless = true};
    }
  }
}

}  // namespace

BenchmarkRun::BenchmarkRun(Lab& lab, size_t index, IsSurprising is_surprising)
    : plan_(lab.plan()),
      benchmark_(plan_.benchmarks[index]),
      lab_(lab),
      sides_(lab, index),
      judge_(plan_, benchmark_),
      is_surprising_(std::move(is_surprising)) {}

// The reference comes first. None if no pairing wants the mode.
std::vector<SideTask> BenchmarkRun::tasks_of(const ModeJudge& mode) const {
  std::vector<SideTask> tasks;
  for (size_t pairing = 0; pairing < plan_.pairings(); ++pairing) {
    if (!judge_.wants(mode, pairing)) continue;
    if (tasks.empty()) tasks.push_back({&mode.mode(), &plan_.reference()});
    if (const Side* candidate = plan_.candidate(pairing))
      tasks.push_back({&mode.mode(), candidate});
  }
  return tasks;
}

std::vector<SideTask> BenchmarkRun::compared_tasks() const {
  std::vector<SideTask> tasks;
  for (const ModeJudge& mode : judge_.modes()) {
    if (mode.mode().purpose != Purpose::kPerformance)
      std::ranges::copy(tasks_of(mode), std::back_inserter(tasks));
  }
  return tasks;
}

void BenchmarkRun::repeat_candidates(std::vector<SideTask>& tasks, std::vector<Capture>& captures) {
  std::vector<SideTask> again;
  for (size_t i = 0; i < tasks.size(); ++i) {
    const bool has_run = !captures[i].outputs.paths.empty();
    if (!tasks[i].side->is_reference() && has_run) again.push_back(tasks[i]);
  }
  for (int round = 2;; ++round) {
    std::erase_if(again, [&](const SideTask& task) { return task.mode->repeat < round; });
    if (again.empty()) return;
    std::ranges::copy(again, std::back_inserter(tasks));
    std::ranges::move(sides_.run_all(again, RunKind::kRepeat, round), std::back_inserter(captures));
  }
}

void BenchmarkRun::check() {
  std::vector<SideTask> tasks = compared_tasks();
  if (tasks.empty()) return;
  std::vector<Capture> captures = sides_.run_all(tasks, RunKind::kFirst);
  if (std::ranges::any_of(captures, &Capture::was_disturbed))
    captures = sides_.run_all(tasks, RunKind::kFirst);
  pass_on_supporting_failures(tasks, captures);
  checked_ = std::chrono::steady_clock::now();
  repeat_candidates(tasks, captures);

  for (ModeJudge& mode : judge_.modes()) {
    std::optional<ModeCaptures> own;
    for (size_t i = 0; i < tasks.size(); ++i) {
      if (tasks[i].mode != &mode.mode()) continue;
      if (own) {
        if (!own->candidate(captures[i].variant) && !mode.mode().is_supporting)
          sides_.compare_builds(tasks[i], own->reference, captures[i]);
        own->candidates.push_back(std::move(captures[i]));
      } else {
        own = sides_.start_captures(mode.mode(), std::move(captures[i]));
      }
    }
    if (own && !mode.mode().is_supporting) mode.observe(std::move(*own));
  }
}

bool BenchmarkRun::needs_recheck() const {
  return std::ranges::any_of(judge_.modes(), [](const ModeJudge& mode) {
    return mode.needs_rerun() || mode.needs_rounding();
  });
}

// Once for all the candidates.
void BenchmarkRun::measure_rounding(ModeJudge& judge) {
  const Mode& mode = judge.mode();
  Bench& bench = sides_.bench();
  ModeCaptures captures = judge.captures();
  captures.rounding =
      assay::measure_rounding(bench, bench.build(mode, plan_.reference()), mode, captures.reference,
                              bench.folder_of("outputs", mode, plan_.reference()));
  judge.observe(std::move(captures));
}

void BenchmarkRun::recheck() {
  lab_.wait_until(checked_ + kRerunDelay);
  for (ModeJudge& mode : judge_.modes()) {
    if (mode.needs_rounding()) measure_rounding(mode);
  }
  for (ModeJudge& mode : judge_.modes()) {
    if (mode.needs_rerun()) recheck_mode(sides_, mode);
  }
}

bool BenchmarkRun::is_to_be_timed(const ModeJudge& mode, size_t pairing) const {
  // With no candidate there is nothing to time, and a performance mode only has to run.
  const bool has_a_point = plan_.candidate(pairing) != nullptr || !mode.mode().is_compared();
  return mode.mode().is_timed() && has_a_point && !plan_.request.no_timing &&
         judge_.wants(mode, pairing) && judge_.allows_timing(mode, pairing) &&
         !mode.seen(pairing).reference_failure && !mode.seen(pairing).skipped;
}

bool BenchmarkRun::needs_timing() const {
  if (!timed_.empty()) return false;
  for (size_t pairing = 0; pairing < plan_.pairings(); ++pairing) {
    if (std::ranges::any_of(judge_.modes(),
                            [&](const ModeJudge& mode) { return is_to_be_timed(mode, pairing); }))
      return true;
  }
  return false;
}

void BenchmarkRun::build_for_timing() {
  std::vector<SideTask> tasks;
  for (const ModeJudge& mode : judge_.modes())
    std::ranges::copy(tasks_of(mode), std::back_inserter(tasks));
  sides_.build(tasks);
}

void BenchmarkRun::time_pairing(ModeJudge& mode, size_t pairing) {
  time_mode({benchmark_.name, plan_.reference(), plan_.candidate(pairing), pairing,
             plan_.request.gates.max_slowdown, is_surprising_},
            sides_, mode);
  const Observation& seen = mode.seen(pairing);
  const bool candidate_went_wrong = seen.candidate_failure
                                        ? seen.candidate_failure->stage != Stage::kBuild
                                        : seen.current && !seen.current->agree;
  if (!candidate_went_wrong || seen.reference_failure) return;
  // The candidate went wrong only in a timed run, where $TMPDIR is not emptied. Before it is
  // blamed, the reference gets as many chances to go wrong in the same way.
  lab_.wait_until(checked_ + kRerunDelay);
  for (int runs = 2;; ++runs) {
    Capture again = sides_.run_timed({&mode.mode(), &plan_.reference()}, RunKind::kRerun,
                                     {.inject = plan_.reference().variant.gpu});
    if (runs == kRunsIfIntermittent || seen.candidate_failure || !mode.reference_repeats(again))
      return mode.observe_rerun(std::move(again));
  }
}

// The compared modes go first, since one that goes wrong spares the rest.
void BenchmarkRun::time() {
  for (const Purpose purpose : {Purpose::kBoth, Purpose::kPerformance}) {
    for (ModeJudge& mode : judge_.modes()) {
      if (mode.mode().purpose != purpose) continue;
      for (size_t pairing = 0; pairing < plan_.pairings(); ++pairing) {
        if (is_to_be_timed(mode, pairing)) time_pairing(mode, pairing);
      }
      timed_.insert(&mode);
    }
  }
  if (needs_recheck()) recheck();
}

void BenchmarkRun::give_up(const std::string& reason) {
  std::vector<ModeJudge*> unfinished;
  for (ModeJudge& mode : judge_.modes()) {
    bool is_unfinished = mode.mode().is_compared() &&
                         (!mode.was_observed() || mode.needs_rerun() || mode.needs_rounding());
    for (size_t pairing = 0; pairing < plan_.pairings(); ++pairing)
      is_unfinished = is_unfinished || (!timed_.contains(&mode) && is_to_be_timed(mode, pairing));
    if (is_unfinished) unfinished.push_back(&mode);
  }
  for (ModeJudge* mode : unfinished) mode->give_up(reason);
}

std::vector<Result> BenchmarkRun::finish() {
  std::vector<Result> results = judge_.results_or_errors();
  if (std::ranges::any_of(results, [](const Result& result) {
        const bool is_only_suspected = is_suspected(result) && result.status == kStatusOk;
        return !result.sides.empty() && !is_only_suspected;
      }))
    sides_.bench().keep_builds();
  return results;
}

}  // namespace assay
