// The one builder and the one runner. Every feature builds and runs programs through these.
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
#include "model/capture.h"
#include "model/rule.h"
#include "model/suite.h"
#include "rules/project.h"

namespace assay {

// A program that seeds itself from the clock agrees with itself within one second. The extra is
// for time(), which lags by a tick.
inline constexpr std::chrono::milliseconds kRerunDelay(1020);

// One variant's private copy of a source, built.
struct Build {
  BuildSpec spec;
  Variant variant;
  fs::path parent;  // holds nothing but the copy
  fs::path folder;  // the copy
  std::shared_ptr<Inputs> inputs;
  std::optional<Capture> failure;  // which is then what every run of it gives
  SharedFolders shared;            // what it reaches and may not change, beside the inputs
  std::string command;             // that built it, as someone would type it
  std::string source_checksum;     // if that was asked for
  std::string executables;         // their checksum; empty if there are none
  std::optional<BuildFigures> figures;
  fs::path original;        // the `parent` in which it was built, if this is a copy of that
  bool is_patched = false;  // and its files hold the new path for the old
  double seconds = 0;       // that its command took, however that ended
  fs::path log;             // of that command

  // Whether sides must run one after another, so that one which changes a shared folder is found.
  bool takes_turns() const;
};

struct BuildOptions {
  std::string label;  // for the progress line
  fs::path parent;    // a new folder
  fs::path log;
  std::shared_ptr<Inputs> inputs;
  std::function<void(const fs::path&)> after_copy;  // may change the copy
  bool record_source = false;
};

struct RunOptions {
  std::string doing;         // for the progress line
  fs::path folder;           // for the outputs; it is emptied first
  bool observe_gpu = false;  // then a run that launches no kernel fails
  std::optional<Preload> preload;
  bool find_new_links = true;
};

// May be used from several threads, each with its own Build. Trouble of assay's own, such as a full
// disk, comes back as a blameless failure.
class Executor {
 public:
  Executor(const Project& project, const fs::path& scratch, CommandRunner& runner, Jobs& jobs)
      : project_(project), sources_(project, scratch / "revisions"), runner_(runner), jobs_(jobs) {}

  const Project& project() const { return project_; }

  // Fills $ASSAY_INPUTS. A failure is the reference's, and fails every build that gets them.
  std::shared_ptr<Inputs> prepare(const Benchmark& benchmark, const Variant& reference,
                                  const fs::path& stem, const fs::path& log);
  Build build(const BuildSpec& spec, const Variant& variant, const BuildOptions& options);
  Capture run(const Build& build, const RunSpec& spec, const RunOptions& options);

  void wait_until(std::chrono::steady_clock::time_point time) { runner_.wait_until(time); }

 private:
  void copy_and_build(Build& build, const BuildOptions& options, Stage stage);
  std::optional<Capture> run_build_command(Build& build, const fs::path& log, Stage stage);
  Build build_for(Stage stage, const BuildSpec& spec, const Variant& variant,
                  const BuildOptions& options);
  SharedFolders linked_from(const Build& build, const TreeState& state);
  static SharedFolders with_inputs(const Build& build);
  Process process_for(const Build& build, const std::vector<EnvironmentLevel>& levels,
                      const Limits& limits) const;
  Capture capture(const Build& build, const RunSpec& spec, const RunOptions& options);

  Project project_;
  Sources sources_;
  CommandRunner& runner_;
  Jobs& jobs_;
};

}  // namespace assay
