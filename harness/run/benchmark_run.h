// One benchmark's way through a run: check, recheck if that found a difference, then time.
#pragma once

#include <chrono>

#include "execute/benchmark_builds.h"
#include "run/benchmark_judge.h"

namespace assay {

class BenchmarkRun {
 public:
  BenchmarkRun(const Plan& plan, size_t index, const RunContext& context);

  // Builds, runs and compares the compared modes.
  void check();

  bool needs_recheck() const;

  // Runs the reference again where that is needed, at least a second after its first run.
  void recheck();

  bool needs_timing() const;
  void build_for_timing();
  void time();

  // Keeps the builds only if a result may have to be reproduced.
  void tidy(const std::vector<Result>& results) const;

  const BenchmarkJudge& judge() const { return judge_; }

 private:
  void rerun_in_fresh_copy(const Mode& settings);
  void rerun_in_place();
  Capture run_reference(const ModeJudge& mode, RunKind kind);
  bool is_to_be_timed(const ModeJudge& mode, size_t pairing) const;
  std::vector<SideTask> tasks_of(const ModeJudge& mode) const;

  const Plan& plan_;
  const Benchmark& benchmark_;
  Executor& executor_;
  BenchmarkBuilds builds_;
  BenchmarkJudge judge_;
  std::chrono::steady_clock::time_point checked_;
};

}  // namespace assay
