// One variant's private copy of a benchmark's source, in which it builds and runs.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "model/capture.h"
#include "model/gpu_activity.h"
#include "model/rule.h"
#include "model/suite.h"
#include "os/process.h"
#include "rules/project.h"

namespace assay {

// A program that seeds itself from the clock agrees with itself within one second. The extra is
// for time(), which lags by a tick.
inline constexpr std::chrono::milliseconds kRerunDelay(1020);

struct Execution {
  Capture capture;
  double wall = 0;
  std::optional<GpuActivity> gpu;  // if it was asked for and could be observed
};

class Workspace {
 public:
  // `settings` gives the source, build and env. The copy is made inside `parent`, under the name of
  // the source, which a Makefile may take for that of the program. The references must outlive
  // this.
  Workspace(const Project& project, const Variant& variant, const Mode& settings,
            const fs::path& parent, fs::path inputs);

  const Variant& variant() const { return variant_; }
  const fs::path& folder() const { return folder_; }

  void copy_source() const;
  void remove() const;

  // Runs `build`, or `prepare`, with its output in `log`. A failure comes as a Capture.
  std::optional<Capture> build(const fs::path& log) const;
  std::optional<Capture> prepare(const Command& command, const fs::path& log) const;

  // Leaves the outputs in `output_folder`, which it empties first. With `observe_gpu` the injector
  // is loaded, and a run that launches no kernel fails.
  Execution run(const Mode& mode, const fs::path& output_folder, bool observe_gpu) const;

 private:
  Process process_for(const Command& command, const std::optional<Command>& launcher,
                      double timeout) const;
  std::optional<Capture> run_step(const std::string& step, const Command& command,
                                  const fs::path& log) const;

  const Project& project_;
  const Variant& variant_;
  const Mode& settings_;
  fs::path folder_;
  fs::path inputs_;
};

// The end of a capture's stderr or, if that is empty, of its stdout.
std::string log_of(const Capture& capture);

}  // namespace assay
