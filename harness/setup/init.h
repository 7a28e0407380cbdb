// This folder has the commands for setting a project up: `init` here, `list` in listing.h and
// `doctor` in doctor.h. `assay init` writes a small project that runs at once.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace assay {

struct InitOutcome {
  std::vector<std::string> written;
  std::vector<std::string> kept;  // that were there already
};

// Overwrites nothing, and adds no example to a project that has benchmarks.
// With `tests`, the rule is one for all the source files below that folder.
InitOutcome init_project(const std::filesystem::path& folder,
                         const std::optional<std::string>& tests);

}  // namespace assay
