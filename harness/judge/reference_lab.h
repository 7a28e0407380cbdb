// Builds and runs one benchmark with the reference toolchain alone, outside any recorded run. It is
// what `suggest` and `audit` work with.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <vector>

#include "execute/executor.h"
#include "execute/inputs.h"
#include "execute/plan.h"
#include "store/runs.h"

namespace assay {

// A plan with no candidates, whose reference has been probed.
Plan make_reference_plan(const Project& project, RunRequest request);

// Why none of the benchmark's compared modes runs on the reference, if so.
std::optional<std::string> why_not_compared(const Plan& plan, const Benchmark& benchmark);

// One mode, and what the reference printed in it, run by run.
struct ModeRuns {
  const Mode* mode = nullptr;
  std::vector<Capture> runs;
};

class ReferenceLab {
 public:
  // Prepares the inputs and builds. Throws an Error, with the end of the log, if either fails.
  ReferenceLab(const Plan& plan, const Benchmark& benchmark, Progress progress);

  // The compared modes that are not skipped.
  const std::vector<ModeRuns>& modes() const { return modes_; }

  // Runs each mode once more, over a second after the last time, so that whatever goes by the
  // clock has moved. Throws an Error if the reference fails.
  void run_again();

  // A workspace for `mode` in a new folder, with the source copied. All have names of one length.
  Workspace fresh_copy(const Mode& mode);

  // These may be called from several threads, each with its own workspace.
  std::optional<Capture> build(const Workspace& workspace);
  Capture run(const Workspace& workspace, const Mode& mode);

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

  const Plan& plan_;
  const Benchmark& benchmark_;
  Progress progress_;
  FileLock machine_;
  Scratch scratch_;
  Inputs inputs_;
  std::mutex inputs_mutex_;
  std::atomic<size_t> folders_ = 0;
  std::vector<ModeRuns> modes_;
  std::vector<Workspace> workspaces_;  // one for each mode; those that share a build share a folder
  std::chrono::steady_clock::time_point next_run_;
};

}  // namespace assay
