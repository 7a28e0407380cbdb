#include "run/benchmark_run.h"

#include <algorithm>
#include <functional>
#include <map>

#include "judge/rounding_runs.h"
#include "run/timed_runs.h"

namespace assay {
namespace {

// With benchmarks to spare, each thread has its own, and more threads would only cost time.
size_t threads_for_sides(const Plan& plan) {
  return plan.benchmarks.size() < 16 * plan.request.jobs ? plan.request.jobs : 1;
}

// Drops the tasks after the last that is `wanted` of each build and side. Those before it stay,
// since a mode may read what an earlier one wrote.
void keep_up_to_last(std::vector<SideTask>& tasks,
                     const std::function<bool(const SideTask&)>& wanted) {
  std::vector<SideTask> kept;
  for (auto task = tasks.begin(); task != tasks.end(); ++task) {
    const auto needs_it = [&](const SideTask& later) {
      return later.side == task->side && later.mode->build == task->mode->build && wanted(later);
    };
    if (std::any_of(task, tasks.end(), needs_it)) kept.push_back(*task);
  }
  tasks = std::move(kept);
}

// Such a mode has no result of its own, and what it did not write may be there from the source.
void pass_on_supporting_failures(const std::vector<SideTask>& tasks,
                                 std::vector<Capture>& captures) {
  for (size_t i = 0; i < tasks.size(); ++i) {
    const Mode& mode = *tasks[i].mode;
    const auto failure = mode.is_supporting
                             ? inspect(captures[i], mode.check, Nan::kIsCompared).failure
                             : std::nullopt;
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

BenchmarkRun::BenchmarkRun(const Plan& plan, size_t index, BuildPool& pool)
    : plan_(plan),
      benchmark_(plan.benchmarks[index]),
      executor_(pool.executor()),
      builds_(pool, benchmark_, index, threads_for_sides(plan)),
      judge_(plan, benchmark_) {}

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
    if (mode.mode().is_compared() || mode.mode().is_supporting)
      std::ranges::copy(tasks_of(mode), std::back_inserter(tasks));
  }
  return tasks;
}

// Each round starts from the build as it was, so that no run trips over an earlier one's files.
void BenchmarkRun::repeat_candidates(std::vector<SideTask>& tasks, std::vector<Capture>& captures) {
  std::vector<SideTask> again;
  for (size_t i = 0; i < tasks.size(); ++i) {
    const bool has_run = !captures[i].outputs.paths.empty();
    if (!tasks[i].side->is_reference() && has_run) again.push_back(tasks[i]);
  }
  for (int round = 1;; ++round) {
    const auto is_wanted = [&](const SideTask& task) { return task.mode->repeat > round; };
    keep_up_to_last(again, is_wanted);
    if (again.empty()) return;
    builds_.give_back_copies();
    std::vector<Capture> more = builds_.run_all(again, RunKind::kRepeat, std::to_string(round + 1));
    for (size_t i = 0; i < again.size(); ++i) {
      if (!is_wanted(again[i])) continue;
      tasks.push_back(again[i]);
      captures.push_back(std::move(more[i]));
    }
  }
}

void BenchmarkRun::check() {
  std::vector<SideTask> tasks = compared_tasks();
  if (tasks.empty()) return;
  std::vector<Capture> captures = builds_.run_all(tasks, RunKind::kFirst);
  if (std::ranges::any_of(captures, &Capture::worth_repeating)) {
    builds_.start_over();
    captures = builds_.run_all(tasks, RunKind::kFirst);
  }
  // A file with a checksum does not survive having a path in it replaced.
  for (size_t i = 0; i < tasks.size(); ++i) {
    const auto& status = captures[i].exit_status;
    if (!tasks[i].side->is_reference() || !status || *status == tasks[i].mode->check.expect.exit ||
        !builds_.ran_in_patched_copy(tasks[i]))
      continue;
    builds_.stop_sharing();
    captures = builds_.run_all(tasks, RunKind::kFirst);
    break;
  }
  pass_on_supporting_failures(tasks, captures);
  checked_ = std::chrono::steady_clock::now();
  repeat_candidates(tasks, captures);
  gave_back_copies_ = builds_.give_back_copies();

  for (ModeJudge& mode : judge_.modes()) {
    std::optional<ModeCaptures> own;
    for (size_t i = 0; i < tasks.size(); ++i) {
      if (tasks[i].mode != &mode.mode()) continue;
      if (own) {
        own->candidates.push_back(std::move(captures[i]));
      } else {
        own = {benchmark_.name, mode.mode().name, builds_.provenance(mode.mode()),
               std::move(captures[i])};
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

std::vector<SideTask> BenchmarkRun::reference_tasks(bool fresh) const {
  std::vector<SideTask> tasks;
  for (const ModeJudge& mode : judge_.modes()) {
    const bool has_run = mode.mode().is_supporting ? !tasks_of(mode).empty() : mode.was_observed();
    if (has_run) tasks.push_back({&mode.mode(), &plan_.reference(), fresh});
  }
  return tasks;
}

// Once for all the candidates. The earlier modes round as usual, so that it reads the same files.
void BenchmarkRun::measure_rounding(ModeJudge& mode) {
  std::vector<SideTask> tasks = reference_tasks(false);
  keep_up_to_last(tasks, [&](const SideTask& task) { return task.mode == &mode.mode(); });
  SideTask own = tasks.back();
  tasks.pop_back();
  ModeCaptures captures = mode.captures();
  own.timeout = rounding_timeout(captures.reference, mode.mode().run);
  captures.rounding = std::make_shared<RoundingRuns>(
      assay::measure_rounding([&](const std::optional<Preload>& preload, std::string_view name) {
        builds_.give_back_copies();
        builds_.run_all(tasks, RunKind::kReplay);
        own.preload = preload;
        return builds_.run(own, RunKind::kRounding, false, name);
      }));
  builds_.give_back_copies();
  mode.observe(std::move(captures));
}

// In a fresh build, since the first may hold a time stamp or a random input, and its runs may have
// left files behind. A reference is given as many chances to go wrong as a candidate had.
void BenchmarkRun::recheck() {
  executor_.wait_until(checked_ + kRerunDelay);
  std::map<const Mode*, ModeJudge*> doubted;
  std::vector<SideTask> tasks = reference_tasks(true);
  for (ModeJudge& mode : judge_.modes()) {
    if (mode.needs_rounding()) measure_rounding(mode);

    if (mode.needs_rerun()) doubted[&mode.mode()] = &mode;
  }
  for (int round = 0; !doubted.empty(); ++round) {
    keep_up_to_last(tasks, [&](const SideTask& task) { return doubted.contains(task.mode); });
    std::vector<Capture> captures =
        builds_.run_all(tasks, RunKind::kRerun, round > 0 ? std::to_string(round + 1) : "");
    builds_.give_back_copies();
    for (size_t i = 0; i < tasks.size(); ++i) {
      const auto entry = doubted.find(tasks[i].mode);
      if (entry == doubted.end()) continue;
      if (round + 1 < entry->first->repeat && entry->second->reference_repeats(captures[i]))
        continue;
      entry->second->observe_rerun(std::move(captures[i]));
      doubted.erase(entry);
    }
  }
}

bool BenchmarkRun::is_to_be_timed(const ModeJudge& mode, size_t pairing) const {
  // With no candidate there is nothing to time, and a performance mode only has to run.
  const bool has_a_point = plan_.candidate(pairing) != nullptr || !mode.mode().is_compared();
  return mode.mode().is_timed() && has_a_point && !plan_.request.no_timing &&
         judge_.wants(mode, pairing) && judge_.allows_timing(pairing) &&
         !mode.seen(pairing).reference_failure;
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
  builds_.build(tasks);
}

void BenchmarkRun::time_pairing(ModeJudge& mode, size_t pairing) {
  time_mode({benchmark_.name, plan_.reference(), plan_.candidate(pairing), pairing,
             plan_.request.gates.max_slowdown},
            builds_, mode);
  const Observation& seen = mode.seen(pairing);
  const bool candidate_went_wrong = seen.candidate_failure
                                        ? seen.candidate_failure->stage != Stage::kBuild
                                        : seen.current && !seen.current->agree;
  if (!candidate_went_wrong || seen.reference_failure) return;
  // It did so in a used folder, so the reference must show that it is still right in its own.
  executor_.wait_until(checked_ + kRerunDelay);
  mode.observe_rerun(builds_.run({&mode.mode(), &plan_.reference()}, RunKind::kRerun,
                                 plan_.reference().variant.gpu));
}

// The compared modes go first, since one that goes wrong spares the rest.
void BenchmarkRun::time() {
  // A timed mode may read what an earlier mode wrote.
  if (gave_back_copies_ && benchmark_.modes.size() > 1)
    builds_.run_all(compared_tasks(), RunKind::kReplay);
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
  try {
    builds_.release(
        std::ranges::any_of(results, [](const Result& result) { return !result.sides.empty(); }));
  } catch (const std::runtime_error&) {
    // It goes when the run's folder does.
  }
  return results;
}

}  // namespace assay
