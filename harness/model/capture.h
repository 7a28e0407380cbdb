// What running a mode left behind. It is stored with the run, so that it can be judged again under
// other rules, or saved as a baseline.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/usage.h"
#include "model/expectations.h"
#include "model/gpu_activity.h"
#include "model/output.h"
#include "model/report.h"

namespace assay {

struct Failure {
  std::string reason;  // without its subject: "timed out after 5 s"
  std::string log;     // the end of what it printed
  Stage stage = Stage::kRun;
  bool blameless = false;  // assay or another side caused it, so nothing can be judged
  std::string gist;        // the reason without what the program printed, if it holds any of that
  int status = 0;          // with which `prepare` or the build exited, if that is the failure

  bool is_of_building() const {
    return stage <= Stage::kBuild || (stage == Stage::kTimeout && reason.starts_with("did not "));
  }
};

// One run of one variant.
struct Capture {
  std::string variant;
  std::filesystem::path folder;
  std::optional<Failure> failure;  // one that no change to `expect` would undo
  std::optional<int> exit_status;  // if the run came to its end; 128 more than a signal
  Outputs outputs;                 // both streams, then the declared files
  std::vector<std::string> globs;  // all of whose matches are among them
  std::vector<Warning> warnings;
  double seconds = 0;
  std::optional<GpuActivity> gpu;  // if it was asked for and could be observed; never stored
  bool signalled = false;
  std::optional<BuildFigures> build;
  bool worth_repeating = false;  // it was disturbed, and would not be again; never stored
  std::string executables;       // the checksum of its build's; never stored
  // The checksums of files that it wrote, other than outputs and compiled files, by their names as
  // `outputs` would give them. Only for a run whose result is judged.
  std::map<std::string, std::string> other_files;
  std::vector<std::string>
      outside_programs;           // that it started, and that have changed; never stored
  bool skipped_from_gpu = false;  // as recording it would have spoiled its time; never stored
  Usage usage;                    // of a timed run; never stored
};

// Whether its `prepare`, its build or its run exited with the status that `expect.skip` names.
inline bool asks_to_skip(const Capture& capture, const Expectations& expect) {
  if (!expect.skip || capture.signalled || (capture.failure && capture.failure->blameless))
    return false;
  return capture.exit_status.value_or(capture.failure ? capture.failure->status : 0) == expect.skip;
}

// At least one. A run that failed before it started has none.
inline bool have_same_executables(const Capture& one, const Capture& other) {
  return !one.executables.empty() && one.executables == other.executables;
}

// The reference once more as it is, and under the three other rounding directions.
struct RoundingRuns {
  Capture again;
  std::array<Capture, 3> directed;  // up, down, and towards zero
};

struct ModeCaptures {
  std::string benchmark;
  std::string mode;
  Provenance provenance;
  Capture reference;
  std::optional<Capture> rerun;                  // of the reference
  std::vector<Capture> candidates;               // under `repeat`, several of each
  std::shared_ptr<const RoundingRuns> rounding;  // if a policy needed them
  std::set<std::string> secrets;                 // the names of those that the outputs may hold

  const Capture* candidate(const std::string& variant) const {
    for (const Capture& capture : candidates) {
      if (capture.variant == variant) return &capture;
    }
    return nullptr;
  }
};

}  // namespace assay
