// One benchmark's way through a run: check, recheck if that found a difference, then time.
#pragma once

#include <chrono>
#include <set>
#include <string>
#include <vector>

#include "run/benchmark_judge.h"
#include "run/side_runs.h"
#include "run/surprise.h"

namespace assay {

class BenchmarkRun {
 public:
  BenchmarkRun(Lab& lab, size_t index, IsSurprising is_surprising = {});

  // Builds, runs and compares the compared modes.
  void check();

  bool needs_recheck() const;

  // Builds and runs the reference again where that is needed, at least a second after its first
  // run.
  void recheck();

  bool needs_timing() const;
  void build_for_timing();
  void time();

  // What has not come to its end gets the verdict `error`.
  void give_up(const std::string& reason);

  // Keeps the builds only if a result needs looking into.
  std::vector<Result> finish();

  Bench& bench() { return sides_.bench(); }
  BenchmarkJudge& judge() { return judge_; }

 private:
  std::vector<SideTask> tasks_of(const ModeJudge& mode) const;
  std::vector<SideTask> compared_tasks() const;
  void measure_rounding(ModeJudge& judge);
  void repeat_candidates(std::vector<SideTask>& tasks, std::vector<Capture>& captures);
  bool is_to_be_timed(const ModeJudge& mode, size_t pairing) const;
  void time_pairing(ModeJudge& mode, size_t pairing);

  const Plan& plan_;
  const Benchmark& benchmark_;
  Lab& lab_;
  SideRuns sides_;
  BenchmarkJudge judge_;
  IsSurprising is_surprising_;
  std::chrono::steady_clock::time_point checked_;
  std::set<const ModeJudge*> timed_;
};

}  // namespace assay
