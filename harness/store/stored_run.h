// A finished run, with what it captured.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/capture.h"
#include "rules/project.h"
#include "store/history.h"

namespace assay {

struct StoredRun {
  Report report;
  std::vector<ModeCaptures> captures;

  const ModeCaptures* find(const std::string& benchmark, const std::string& mode) const;
};

// The latest run, or the one of this id. Throws an Error that says so if its outputs are gone.
StoredRun load_stored_run(const Project& project, const History& history,
                          const std::optional<std::string>& id);

}  // namespace assay
