// Builds and runs benchmarks with the reference toolchain alone, outside any recorded run. It is
// what `suggest` and `audit` work with.
#pragma once

#include <atomic>
#include <chrono>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "execute/executor.h"
#include "execute/plan.h"
#include "execute/workspace.h"
#include "judge/inspection.h"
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
  Inspection first;  // of runs[0]
  const Benchmark* benchmark = nullptr;
};

class ReferenceLab {
 public:
  // Prepares the inputs and builds. Throws an Error, with the end of the log, if either fails.
  // Benchmarks that can share a build do. They must outlive this.
  ReferenceLab(const Plan& plan, std::span<const Benchmark> benchmarks, const Progress& progress);
  ReferenceLab(const Plan& plan, const Benchmark& benchmark, const Progress& progress)
      : ReferenceLab(plan, {&benchmark, 1}, progress) {}

  // The first. It is the one that build_anew(), run() and fail_with() mean.
  const Benchmark& benchmark() const { return benchmark_; }

  // The compared modes that are not skipped.
  const std::vector<ModeRuns>& modes() const { return modes_; }

  // Runs each mode once more, over a second after the last time, so that whatever goes by the
  // clock has moved. Throws an Error if the reference fails.
  void run_again();

  // One more run, which is not added to the entry's. It ends after `timeout` seconds at the latest,
  // and one that does not meet the rule's `expect` has a failure.
  Capture run_with(const ModeRuns& entry, const Preload& preload, double timeout);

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

  // Each run finds the build as it was made, whatever earlier ones have left in it.
  struct KeptBuild {
    KeptBuild(const Build& build, const fs::path& copy) : tree(build), workspace(tree, copy) {}
    BuildTree tree;
    Workspace workspace;
  };

  Build build_for(const Benchmark& benchmark, const Mode& mode,
                  std::function<void(const fs::path&)> edit);
  Capture run_in(const Build& build, const std::string& label, const RunSpec& spec,
                 const std::optional<Preload>& preload);
  const Build& fresh_build(const ModeRuns& entry);
  [[noreturn]] void fail_as(const std::string& label, const Failure& failure) const;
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
  std::map<std::string, std::shared_ptr<Inputs>> inputs_;  // by prepare_key()
  std::mutex turn_;
  std::list<Mode> vouched_modes_;  // as their golden files leave them
  std::vector<ModeRuns> modes_;
  std::map<std::string, std::unique_ptr<KeptBuild>> builds_;  // by build_key()
  std::chrono::steady_clock::time_point next_run_;
};

}  // namespace assay
