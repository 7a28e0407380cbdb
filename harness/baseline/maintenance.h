// `baseline verify`, `baseline prune` and `baseline log`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "baseline/refresher.h"

namespace assay {

struct BaselineFault {
  std::string path;
  std::string problem;
};

struct Verification {
  size_t checked = 0;
  std::vector<BaselineFault> damaged;
  std::vector<BaselineFault> orphans;     // that no rule owns
  std::vector<BaselineFault> unfinished;  // by a decision that is in the log
};

Verification verify_baselines(const Project& project);

// Removes the baselines that no rule owns, except those of a newer format or behind a link. Returns
// nothing if there are none.
std::optional<Decision> prune_baselines(const Project& project, const DecisionReason& reason);

// The decisions that touched these benchmarks, newest first. A benchmark need not have a rule any
// more. A file that cannot be read adds a message to `problems`.
std::vector<Decision> decisions_about(const Project& project,
                                      const std::vector<std::string>& benchmarks,
                                      std::vector<std::string>& problems);

}  // namespace assay
