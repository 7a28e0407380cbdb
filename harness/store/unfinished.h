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
  // Changed by something else since, such as git, and so never to be touched by this decision.
  std::vector<BaselineKey> overtaken;
  std::set<std::string> golden_to_do;
  std::set<std::string> golden_overtaken;
};

// What a writer puts in Baselines::pending_file() before it logs `decision`: its id, and a checksum
// of each baseline that it is about to replace.
std::string pending_text(const Baselines& baselines, const Decision& decision);

// Nothing if no writer was cut short after it had logged its decision.
std::optional<UnfinishedDecision> find_unfinished(const Baselines& baselines);

}  // namespace assay
