// Judges a benchmark's modes together: which may be timed, and which steps do nothing in any.
#pragma once

#include <vector>

#include "execute/plan.h"
#include "judge/mode_judge.h"

namespace assay {

class BenchmarkJudge {
 public:
  BenchmarkJudge(const Plan& plan, const Benchmark& benchmark);

  // In the order of the benchmark's modes.
  std::vector<ModeJudge>& modes() { return modes_; }
  const std::vector<ModeJudge>& modes() const { return modes_; }

  // Whether the mode is to be run for this pairing, by what has been observed so far.
  bool wants(const ModeJudge& mode, size_t pairing) const;

  // Whether `timed` may be timed: at least one compared mode ran, and all that ran were right. A
  // mode that only compiles allows no timing but that of its own build.
  bool allows_timing(const ModeJudge& timed, size_t pairing) const;

  // The benchmark's results. If its stored outputs cannot be read, all have the verdict `error`.
  std::vector<Result> results_or_errors();

  // The steps that were applied to a whole run of every side, each with whether it touched a line.
  std::vector<std::pair<const Step*, bool>> step_uses() const;

 private:
  std::vector<Result> results() const;
  Observation full_observation(const ModeJudge& mode, size_t pairing) const;

  const Plan& plan_;
  const Benchmark& benchmark_;
  std::vector<ModeJudge> modes_;
};

// What is known of a result before anything has run.
Observation initial_observation(const Plan& plan, const Benchmark& benchmark, const Mode& mode,
                                size_t pairing);

Warning dead_step_warning(const Step& step);

// A step of `defaults`, or of a rule with cases, may be meant for other benchmarks. Only the run as
// a whole can tell that it is dead.
bool is_own_step(const Step& step, const Benchmark& benchmark);

}  // namespace assay
