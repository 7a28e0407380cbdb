#include "run/benchmark_run.h"

#include <algorithm>

#include "run/timed_runs.h"

namespace assay {

BenchmarkRun::BenchmarkRun(const Plan& plan, size_t index, const RunContext& context)
    : plan_(plan),
      benchmark_(plan.benchmarks[index]),
      executor_(context.executor),
      builds_(context, benchmark_, index),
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

void BenchmarkRun::check() {
  std::vector<SideTask> tasks;
  for (const ModeJudge& mode : judge_.modes()) {
    if (mode.mode().is_compared()) std::ranges::copy(tasks_of(mode), std::back_inserter(tasks));
  }
  if (tasks.empty()) return;
  std::vector<Capture> captures = builds_.run_all(tasks);
  checked_ = std::chrono::steady_clock::now();

  size_t next = 0;
  for (ModeJudge& mode : judge_.modes()) {
    const auto is_this_modes = [&] {
      return next < tasks.size() && tasks[next].mode == &mode.mode();
    };
    if (!is_this_modes()) continue;
    ModeCaptures own = {benchmark_.name, mode.mode().name, builds_.provenance(mode.mode()),
                        std::move(captures[next++])};
    while (is_this_modes()) own.candidates.push_back(std::move(captures[next++]));
    mode.observe(std::move(own));
  }
}

bool BenchmarkRun::needs_recheck() const {
  return std::ranges::any_of(judge_.modes(), &ModeJudge::needs_rerun);
}

// What the first run left behind could make a sound program fail or differ, or a random one agree.
void BenchmarkRun::recheck() {
  for (const ModeJudge& mode : judge_.modes()) {
    if (mode.needs_rerun() && builds_.reference_has_leftovers(mode.mode()))
      rerun_in_fresh_copy(mode.mode());
  }
  rerun_in_place();
}

void BenchmarkRun::rerun_in_fresh_copy(const Mode& settings) {
  executor_.wait_until(checked_ + kRerunDelay);
  builds_.rebuild_reference(settings);
  // The other modes run too, since one may read what another wrote.
  for (ModeJudge& mode : judge_.modes()) {
    if (!mode.was_observed() || mode.mode().build != settings.build) continue;
    Capture capture = run_reference(mode, mode.needs_rerun() ? RunKind::kRerun : RunKind::kReplay);
    if (mode.needs_rerun()) mode.observe_rerun(std::move(capture));
  }
}

void BenchmarkRun::rerun_in_place() {
  for (ModeJudge& mode : judge_.modes()) {
    if (!mode.needs_rerun()) continue;
    executor_.wait_until(checked_ + kRerunDelay);
    mode.observe_rerun(run_reference(mode, RunKind::kRerun));
  }
}

Capture BenchmarkRun::run_reference(const ModeJudge& mode, RunKind kind) {
  return builds_.run({&mode.mode(), &plan_.reference()}, kind, plan_.reference().variant.gpu);
}

bool BenchmarkRun::is_to_be_timed(const ModeJudge& mode, size_t pairing) const {
  // With no candidate there is nothing to time, and a performance mode only has to run.
  const bool has_a_point = plan_.candidate(pairing) != nullptr || !mode.mode().is_compared();
  return mode.mode().is_timed() && has_a_point && !plan_.request.no_timing &&
         judge_.wants(mode, pairing) && judge_.allows_timing(pairing) &&
         !mode.seen(pairing).reference_failure;
}

bool BenchmarkRun::needs_timing() const {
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

// The compared modes go first, since one that goes wrong spares the rest.
void BenchmarkRun::time() {
  for (const Purpose purpose : {Purpose::kBoth, Purpose::kPerformance}) {
    for (ModeJudge& mode : judge_.modes()) {
      for (size_t pairing = 0; pairing < plan_.pairings(); ++pairing) {
        if (mode.mode().purpose == purpose && is_to_be_timed(mode, pairing))
          time_mode({benchmark_.name, plan_.reference(), plan_.candidate(pairing), pairing},
                    builds_, mode);
      }
    }
  }
  // A candidate that went wrong here did so in a used folder, so the reference gets the same.
  rerun_in_place();
}

void BenchmarkRun::tidy(const std::vector<Result>& results) const {
  if (std::ranges::all_of(results, [](const Result& result) { return result.sides.empty(); }))
    builds_.remove_work();
}

}  // namespace assay
