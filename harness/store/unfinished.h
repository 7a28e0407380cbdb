// A decision that is in the log, but whose baselines are not all in place yet.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "store/baselines.h"

namespace assay {

struct UnfinishedDecision {
  Decision decision;
  std::vector<BaselineKey> to_do;
  // The baselines that something else, such as git, has changed since. The decision leaves them
  // alone.
  std::vector<BaselineKey> superseded;
  std::set<std::string> golden_to_do;
  std::set<std::string> golden_superseded;
};

// What a writer puts in Baselines::pending_file() before it logs `decision`: its id, and a checksum
// of each baseline that it is about to replace.
std::string pending_text(const Baselines& baselines, const Decision& decision);

// The decision of a writer that was cut short after it had logged it, if there is one.
std::optional<UnfinishedDecision> find_unfinished(const Baselines& baselines);

}  // namespace assay
