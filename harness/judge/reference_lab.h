// Builds and runs one benchmark with the reference toolchain alone, outside any recorded run. It is
// what `suggest` and `audit` work with.
#pragma once

#include <atomic>
#include <chrono>
#include <map>
#include <vector>

#include "execute/executor.h"
#include "execute/plan.h"
#include "judge/inspection.h"
#include "store/runs.h"
#include <list>
#include <mutex>

namespace assay {

// A plan with no candidates, whose reference has been probed.
Plan make_reference_plan(const Project& project, RunRequest request);

// Why none of the benchmark's compared modes runs on the reference, if so.
std::optional<std::string> why_not_compared(const Plan& plan, const Benchmark& benchmark);

// One mode, and what the reference printed in it, run by run.
struct ModeRuns {
  const Mode* mode = nullptr;
  std::vector<Capture> runs;
  Inspection first;  // of runs[0]
};

class ReferenceLab {
 public:
  // Prepares the inputs and builds. Throws an Error, with the end of the log, if either fails.
  ReferenceLab(const Plan& plan, const Benchmark& benchmark, const Progress& progress);

  const Benchmark& benchmark() const { return benchmark_; }

  // The compared modes that are not skipped.
  const std::vector<ModeRuns>& modes() const { return modes_; }

  // Runs each mode once more, over a second after the last time, so that whatever goes by the
  // clock has moved. Throws an Error if the reference fails.
  void run_again();

  // A build of its own, from a copy that `edit` may change. All have folders of one length. This
  // and run() may be called from several threads, each with its own build.
  Build build_anew(const Mode& mode, std::function<void(const fs::path&)> edit = {});
  Capture run(const Build& build, const Mode& mode);

  // Throws an Error that says how the reference failed.
  [[noreturn]] void fail_with(const Mode& mode, const Failure& failure) const;

 private:
  // Under runs/, where a later run clears it away if this process is killed.
  struct Scratch {
    explicit Scratch(const Project& project);
    ~Scratch();
    RunFolder folder;
  };

  fs::path new_folder(std::string_view kind);
  void add_vouching(ModeRuns& entry);

  const Benchmark& benchmark_;
  FileLock machine_;
  Scratch scratch_;
  CommandRunner runner_;
  Jobs jobs_;
  Executor executor_;
  Variant reference_;
  std::atomic<size_t> folders_ = 0;
  std::shared_ptr<Inputs> inputs_;
  std::mutex turn_;
  std::list<Mode> vouched_modes_;  // as their golden files leave them
  std::vector<ModeRuns> modes_;
  std::map<size_t, Build> builds_;  // by build group
  std::chrono::steady_clock::time_point next_run_;
};

}  // namespace assay
