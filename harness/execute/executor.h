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
  fs::path
      folder;  // the copy; it has the source's name, which a Makefile may take for the program's
  std::shared_ptr<Inputs> inputs;
  std::optional<Capture> failure;  // which is then what every run of it gives
};

struct BuildOptions {
  std::string label;  // for the progress line
  fs::path parent;    // a new folder
  fs::path log;
  std::shared_ptr<Inputs> inputs;
  std::function<void(const fs::path&)> after_copy;  // may read or change the copy
};

struct RunOptions {
  std::string doing;         // for the progress line
  fs::path folder;           // for the outputs; it is emptied first
  bool observe_gpu = false;  // then a run that launches no kernel fails
};

// May be used from several threads, each with its own Build.
class Executor {
 public:
  Executor(Project project, CommandRunner& runner, Jobs& jobs)
      : project_(std::move(project)), runner_(runner), jobs_(jobs) {}

  const Project& project() const { return project_; }

  // Fills $ASSAY_INPUTS. A failure is the reference's, and fails every build that gets them.
  std::shared_ptr<Inputs> prepare(const Benchmark& benchmark, const Variant& reference,
                                  const fs::path& stem, const fs::path& log);
  Build build(const BuildSpec& spec, const Variant& variant, const BuildOptions& options);
  Capture run(const Build& build, const RunSpec& spec, const RunOptions& options);

  void wait_until(std::chrono::steady_clock::time_point time) { runner_.wait_until(time); }

 private:
  Build copy_and_build(const BuildSpec& spec, const Variant& variant, const BuildOptions& options,
                       std::string_view step);
  Process process_for(const Build& build, std::vector<std::string> arguments,
                      const Limits& limits) const;
  Capture capture(const Build& build, const RunSpec& spec, const RunOptions& options);

  Project project_;
  CommandRunner& runner_;
  Jobs& jobs_;
};

}  // namespace assay
