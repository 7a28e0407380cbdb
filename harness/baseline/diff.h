// `baseline diff`: how the baselines differ from those at a git revision. It needs no stored run,
// and writes nothing in the project.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/comparison.h"
#include "model/decision.h"
#include "rules/project.h"

namespace assay {

// kResaved: the outputs are the same after normalizing. kRepaired: the old baseline cannot be read.
// kUnreadable: today's cannot be read.
enum class DiffState { kAdded, kRemoved, kChanged, kResaved, kRepaired, kUnreadable };
constexpr auto names_of(DiffState) {
  return names("added", "removed", "changed", "resaved", "repaired", "unreadable");
}

struct BaselineDifference {
  BaselineKey key;
  DiffState state = DiffState::kChanged;
  std::string problem;                   // of the side that could not be read
  std::optional<Comparison> comparison;  // then against now
  std::vector<ProvenanceChange> changed;
  std::vector<std::string> decisions;  // the ids of those that touched it since
  bool is_hidden_now = false;          // only the steps of that revision show it
};

struct BaselineDiff {
  std::string revision;
  std::string commit;
  size_t same = 0;
  std::vector<BaselineDifference> differences;
  std::vector<Decision> decisions;    // that are in the log now and were not then; newest first
  std::vector<std::string> problems;  // decisions that cannot be read, or have left the log
};

// `names` picks benchmarks or modes; none means all. Throws an Error for a revision that git does
// not know.
BaselineDiff diff_baselines(const Project& project, const std::string& revision,
                            const std::vector<std::string>& names);

}  // namespace assay
