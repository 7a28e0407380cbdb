// The lab is the one place that knows how a benchmark is run on a variant. A command makes one Lab
// for its plan, and then only says what to run and in which order.
//
// Start with lab/bench.h, which builds and runs one benchmark. lab/expectation.h has what such a
// run is held against, and lab/sample.h makes a timing sample of it.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string_view>

#include "execute/executor.h"
#include "execute/plan.h"
#include "lab/build_pool.h"
#include "store/runs.h"

namespace assay {

struct LabOptions {
  Progress progress = [](const std::string&) {};
  CommandRunner* runner = nullptr;  // a fake one, in place of real processes
};

// How a command that stores nothing uses its lab.
struct ScratchUse {
  FileLock::Kind machine = FileLock::Kind::kShared;  // exclusive for timing
  fs::path folder;                                   // to work in and leave behind, if any
  bool repeats = true;                               // it may run any mode several times
};

// May be used from several threads. The plan must outlive it, and it must outlive its builds.
class Lab {
 public:
  // For a run that is stored. Its outputs stay in that folder, and it takes the machine itself.
  Lab(const Plan& plan, const LabOptions& options, const RunFolder& run);

  // For any other command.
  Lab(const Plan& plan, const LabOptions& options, const ScratchUse& use = {});

  Lab(const Lab&) = delete;
  Lab& operator=(const Lab&) = delete;
  ~Lab();

  const Plan& plan() const { return plan_; }
  const fs::path& folder() const { return folder_; }

  // A path in its folder that is not in use. All those of one kind have one length.
  fs::path new_path(std::string_view kind);

  // Short and without blanks, unlike a path in the project.
  std::unique_ptr<TemporaryFolder> new_temporary_folder() const {
    return run_.new_temporary_folder();
  }

  // Whether others will wait for a build of this benchmark, so that it should start early.
  bool leads_others(size_t benchmark) const { return pool_->leads_others(benchmark); }
  // The candidate's compiler and flag variables that its build may have ignored. See
  // lab/toolchain_use.h.
  ToolchainProbe toolchain_probe(const Build& candidate, bool has_same_executables) {
    return pool_->toolchain_probe(candidate, has_same_executables);
  }
  void count_benchmark_done() { jobs_.count_benchmark_done(); }

  void wait_until(std::chrono::steady_clock::time_point time) { runner_.wait_until(time); }

  // For a command that is no part of a rule, such as a compiler that is asked something.
  Exit run_tool(const Process& process) { return runner_.run(process); }

  Sources& sources() { return sources_; }

 private:
  friend class Bench;
  friend class Lease;

  const Plan& plan_;
  std::unique_ptr<RunFolder> scratch_;
  const RunFolder& run_;
  std::optional<FileLock> machine_;
  fs::path folder_;
  CommandRunner real_runner_;
  CommandRunner& runner_;
  Jobs jobs_;
  Sources sources_;
  Executor executor_;
  std::optional<BuildPool> pool_;
  std::atomic<size_t> paths_ = 0;
};

}  // namespace assay
