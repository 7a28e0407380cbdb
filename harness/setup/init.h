// `assay init`: a small project that runs at once.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace assay {

struct InitOutcome {
  std::vector<std::string> written;
  std::vector<std::string> kept;  // that were there already
};

// Overwrites nothing, and adds no example to a project that has benchmarks.
InitOutcome init_project(const std::filesystem::path& folder);

}  // namespace assay
