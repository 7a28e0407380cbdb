// The one builder and the one runner. The lab says what they build and run, and where.
//
// This folder turns a rule's commands into processes, each in a private copy of the source. Start
// with execute/plan.h, which says what is to be done, and then here.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "execute/command_runner.h"
#include "execute/inputs.h"
#include "execute/jobs.h"
#include "execute/preload.h"
#include "execute/sources.h"
#include "execute/workspace.h"
#include "model/capture.h"
#include "model/rule.h"
#include "model/suite.h"
#include "rules/project.h"
#include "store/runs.h"

namespace assay {

// A program that seeds itself from the clock agrees with itself within one second. The extra is
// for time(), which lags by a tick.
inline constexpr std::chrono::milliseconds kRerunDelay(1020);

struct BuildOptions {
  std::string label;  // for the progress line
  fs::path parent;    // a new folder
  fs::path log;
  std::shared_ptr<Inputs> inputs;
  std::function<void(const fs::path&)> after_copy;  // may change the copy
  bool record_source = false;
  Metering metering = Metering::kNone;
};

struct RunOptions {
  std::string doing;         // for the progress line
  fs::path folder;           // for the outputs; it is emptied first
  bool observe_gpu = false;  // then a run that launches no kernel fails
  std::optional<Preload> preload;
  bool skip_from_gpu = false;  // although the outputs have it
  bool is_judged = false;      // so that its other files and outside programs are worth a look
  Metering metering = Metering::kNone;
};

// May be used from several threads, each with its own Workspace. Trouble of assay's own, such as a
// full disk, comes back as a blameless failure.
class Executor {
 public:
  // Temporary folders are those of `run`.
  Executor(Sources& sources, const RunFolder& run, CommandRunner& runner, Jobs& jobs)
      : sources_(sources), run_(run), runner_(runner), jobs_(jobs) {}

  // Fills $ASSAY_INPUTS. A failure fails every build that gets them.
  std::shared_ptr<Inputs> prepare(const Benchmark& benchmark, const Variant& variant,
                                  const fs::path& stem, const fs::path& log);
  Build build(const BuildSpec& spec, const Variant& variant, const BuildOptions& options);
  Capture run(Workspace& workspace, const RunSpec& spec, const RunOptions& options);

 private:
  void copy_and_build(Build& build, const BuildOptions& options, Stage stage);
  std::optional<Capture> run_build_command(Build& build, const BuildOptions& options, Stage stage);
  Build build_for(Stage stage, const BuildSpec& spec, const Variant& variant,
                  const BuildOptions& options);
  SharedFolders linked_from(const Build& build, const fs::path& root,
                            const std::vector<TreeEntry>& entries);
  static SharedFolders with_inputs(const Build& build);
  Process process_for(const Build& build, const std::vector<EnvironmentLevel>& levels,
                      const Limits& limits) const;
  Capture start_capture(const Build& build, const RunSpec& spec, const fs::path& folder);
  Capture capture(const Build& build, const RunSpec& spec, const RunOptions& options);

  Sources& sources_;
  const RunFolder& run_;
  CommandRunner& runner_;
  Jobs& jobs_;
  int64_t started_ = file_clock_now();
};

}  // namespace assay
