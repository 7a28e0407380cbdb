// Runs one benchmark's modes on the sides of a run, as many at once as is safe, and names the
// folders of their outputs.
#pragma once

#include <string_view>
#include <vector>

#include "lab/bench.h"
#include "lab/sample.h"

namespace assay {

// One mode on one side.
struct SideTask {
  const Mode* mode;
  const Side* side;
  Generation generation = Generation::kFirst;
};

// Why a task is run, which names the folder of its outputs below that of its first run.
enum class RunKind { kFirst, kRepeat, kRerun, kTimed };
constexpr auto names_of(RunKind) { return names("", "repeat", "again", "timed"); }

class SideRuns {
 public:
  SideRuns(Lab& lab, size_t index);

  Bench& bench() { return bench_; }

  // Returns the build of each task.
  std::vector<BuildRef> build(const std::vector<SideTask>& tasks);

  // Runs the tasks in parallel, except those that share a build or must take turns. A `round` above
  // 1 gives the outputs a folder of their own, as in repeat-2.
  std::vector<Capture> run_all(const std::vector<SideTask>& tasks, RunKind kind, int round = 1);

  // One run among the timed ones, or of their warm-up.
  Capture run_timed(const SideTask& task, RunKind kind, const SampleRequest& request);

  // A mode's captures, so far with only the reference's.
  ModeCaptures start_captures(const Mode& mode, Capture reference);

  // Adds to a candidate's first capture what only the reference's beside it shows: that both ran
  // one program, or have the same executables.
  void compare_builds(const SideTask& task, const Capture& reference, Capture& candidate);

 private:
  std::optional<Warning> toolchain_warning(const SideTask& task, bool has_same_executables,
                                           const Capture& candidate);
  bool builds_the_same_again(const SideTask& task, const Capture& candidate);
  fs::path outputs_of(const SideTask& task, RunKind kind, int round) const;

  Bench bench_;
  size_t threads_;
};

}  // namespace assay
