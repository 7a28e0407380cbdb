// One benchmark's use of the builds of a run.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "execute/build_pool.h"

namespace assay {

// One mode on one side.
struct SideTask {
  const Mode* mode;
  const Side* side;
  bool fresh = false;  // in a build that was made a second time
  std::optional<Preload> preload;
  std::optional<double> timeout;  // in place of the mode's
};

// Why a task is run, which names the folder of its outputs below that of its first run.
enum class RunKind { kFirst, kRepeat, kRerun, kReplay, kTimed, kRounding };
constexpr auto names_of(RunKind) {
  return names("", "repeat", "again", "replayed", "timed", "rounding");
}

class BenchmarkBuilds {
 public:
  // `index` is the benchmark's among those of the pool, and `threads` are for its sides.
  BenchmarkBuilds(BuildPool& pool, const Benchmark& benchmark, size_t index, size_t threads)
      : pool_(pool), benchmark_(benchmark), index_(index), threads_(threads) {}

  // Prepares the inputs, copies and builds, as far as the tasks need and it has not been done.
  void build(const std::vector<SideTask>& tasks);

  // Builds and runs the tasks: side by side, except those that share a folder or take turns.
  // A `round` keeps the outputs apart from those of others of its kind.
  std::vector<Capture> run_all(const std::vector<SideTask>& tasks, RunKind kind,
                               std::string_view round = {});

  // One run of a task that has been built. A failure to prepare or build comes back as its own.
  Capture run(const SideTask& task, RunKind kind, bool observe_gpu, std::string_view round = {});

  // Hands the copies of shared builds back, so that a later run starts as the first did. Returns
  // whether there were any.
  bool give_back_copies();

  // From now on, all tasks get builds that have not been run in.
  void start_over();

  // Whether the task ran in a copy of a shared build whose files differ from those of the build.
  bool ran_in_patched_copy(const SideTask& task);

  // From now on, the benchmark has builds of its own.
  void stop_sharing();

  Provenance provenance(const Mode& mode);

  // Adds `same-binary` to the capture of a candidate whose build has the reference's code.
  void warn_of_same_binary(const SideTask& task, Capture& capture);

  // With `keep`, the builds stay on disk with the run.
  void release(bool keep);

 private:
  size_t mode_index(const SideTask& task) const {
    return static_cast<size_t>(task.mode - benchmark_.modes.data());
  }
  SharedBuild& shared_build(const SideTask& task);
  fs::path side_folder(const char* kind, const SideTask& task) const;
  void ensure(const SideTask& task, bool wait);
  std::optional<Capture> own_timeout(const SideTask& task);
  const Build& build_to_run_in(const SideTask& task);

  BuildPool& pool_;
  const Benchmark& benchmark_;
  size_t index_;
  size_t threads_;
  bool started_over_ = false;
  std::shared_ptr<Inputs> inputs_;
  std::mutex mutex_;
  std::map<SharedBuild*, std::unique_ptr<Workspace>> copies_;
};

}  // namespace assay
