// What running a mode left behind. It is stored with the run, so that it can be judged again under
// other rules, or saved as a baseline.
#pragma once

#include <algorithm>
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

// Why a side has no outputs that can be compared.
struct Failure {
  std::string reason;  // a sentence without its subject: "timed out after 5 s"
  std::string log;     // the end of what the command printed
  Stage stage = Stage::kRun;
  bool blameless = false;  // assay or another side caused it, so nothing can be judged
  std::string gist;  // for the signature: the reason without any program output that it quotes
  int status = 0;    // the exit status of `prepare` or the build, if that is what failed

  // The command that failed or timed out: kPrepare, kBuild or kRun.
  Stage command() const {
    if (stage != Stage::kTimeout) return std::min(stage, Stage::kRun);
    if (reason.starts_with("did not prepare")) return Stage::kPrepare;
    return reason.starts_with("did not build") ? Stage::kBuild : Stage::kRun;
  }
  bool is_build_failure() const { return command() != Stage::kRun; }
};

// One run of one variant in one mode.
struct Capture {
  std::string variant;
  std::filesystem::path folder;    // where its outputs are
  std::optional<Failure> failure;  // set only if no change to `expect` would undo it
  std::optional<int> exit_status;  // if the run came to its end; 128 + N for the signal N
  Outputs outputs;                 // both streams, then the declared files
  std::vector<std::string> globs;  // the globs of the rule's `outputs` whose matches were all kept
  std::vector<Warning> warnings;
  double seconds = 0;
  std::optional<GpuActivity> gpu;  // if it was asked for and could be observed; never stored
  bool signalled = false;          // a signal ended it
  std::optional<BuildFigures> build;
  bool was_disturbed = false;  // something disturbed it that would not do so again; never stored
  std::string executables;     // the checksum of its build's executables; never stored
  // The checksums of the files that the run wrote besides its outputs and compiled files, for the
  // doubt `uncompared-file`. They go by the names that `outputs` would need. Only a run whose
  // result is judged has them.
  std::map<std::string, std::string> other_files;
  // The programs outside its copy that it started, and that have changed; never stored.
  std::vector<std::string> outside_programs;
  // `from-gpu` was left out, so as not to spoil its time; never stored.
  bool skipped_from_gpu = false;
  Usage usage;  // of a timed run; never stored
};

// Whether the capture's `prepare`, build or run exited with the status that `expect.skip` names.
inline bool asks_to_skip(const Capture& capture, const ExpectSpec& expect) {
  if (!expect.skip || capture.signalled || (capture.failure && capture.failure->blameless))
    return false;
  return capture.exit_status.value_or(capture.failure ? capture.failure->status : 0) == expect.skip;
}

// False if they have no executables at all, as when a run failed before it started.
inline bool have_same_executables(const Capture& one, const Capture& other) {
  return !one.executables.empty() && one.executables == other.executables;
}

// The runs of the reference from which the policy `rounding` measures its bounds.
struct RoundingRuns {
  Capture again;                    // with the usual rounding, to nearest
  std::array<Capture, 3> directed;  // up, down, and towards zero
};

// All the runs of one mode of one benchmark.
struct ModeCaptures {
  std::string benchmark;
  std::string mode;
  Provenance provenance;
  Capture reference;
  std::optional<Capture> rerun;                  // a second run of the reference, if one was needed
  std::vector<Capture> candidates;               // under `repeat`, several of each
  std::shared_ptr<const RoundingRuns> rounding;  // if a policy needed them
  std::set<std::string> secrets;  // the names of the secret variables that the outputs may hold

  // The first run of that candidate, or null.
  const Capture* candidate(const std::string& variant) const {
    for (const Capture& capture : candidates) {
      if (capture.variant == variant) return &capture;
    }
    return nullptr;
  }
};

}  // namespace assay
