// What running a mode left behind. It is stored with the run, so that it can be judged again under
// other rules, or saved as a baseline.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/gpu_activity.h"
#include "model/output.h"
#include "model/report.h"

namespace assay {

struct Failure {
  std::string reason;  // without its subject: "timed out after 5 s"
  std::string log;     // the end of what it printed
};

struct OutputFile {
  std::string name;
  std::filesystem::path path;  // need not exist if the size is 0
  uint64_t size = 0;
  bool compressed = false;
};

struct Outputs {
  std::vector<OutputFile> files;
  std::vector<PrivatePath> paths;  // that the files may mention
};

// One run of one variant.
struct Capture {
  std::string variant;
  std::filesystem::path folder;
  std::string command;             // that reproduces it
  std::optional<Failure> failure;  // one that no change to `expect` would undo
  std::optional<int> exit_status;  // if the run came to its end
  Outputs outputs;                 // both streams, then the declared files
  std::vector<std::string> globs;  // all of whose matches are among them
  std::vector<Warning> warnings;
  double seconds = 0;
  std::optional<GpuActivity> gpu;  // if it was asked for and could be observed; never stored
};

struct ModeCaptures {
  std::string benchmark;
  std::string mode;
  Provenance provenance;
  Capture reference;
  std::optional<Capture> rerun;  // of the reference
  std::vector<Capture> candidates;

  const Capture* candidate(const std::string& variant) const {
    for (const Capture& capture : candidates) {
      if (capture.variant == variant) return &capture;
    }
    return nullptr;
  }
};

}  // namespace assay
