// Baselines, and the decisions that put them there.
#pragma once

#include <string>
#include <vector>

#include "base/names.h"
#include "model/provenance.h"

namespace assay {

struct BaselineKey {
  std::string set;
  std::string benchmark;
  std::string mode;

  auto operator<=>(const BaselineKey&) const = default;

  // Under baselines/.
  std::string path() const { return set + "/" + benchmark + "/" + mode; }
};

// What a decision did to one baseline, with the evidence that assay had.
struct BaselineChange {
  BaselineKey key;
  std::string previous;             // "none", "drifted", "damaged: …"
  std::vector<std::string> agreed;  // the variants, each with its version
  std::vector<std::string> pinned;  // the candidates that did not agree, each with its `why`
  std::string figures;
  std::string first;  // the first line that differed
  std::vector<Changed> changed;
  std::vector<std::string> golden;  // the golden files that it wrote
};

enum class Action { kAccept, kImport, kPrune };
constexpr auto names_of(Action) { return names("accept", "import", "prune"); }

struct Decision {
  std::string id;
  Action action = Action::kAccept;
  std::string who;
  std::string when;  // ISO 8601, UTC, to the microsecond
  std::string why;
  std::string rejected;
  std::vector<std::string> runs;
  std::vector<BaselineChange> changes;

  std::vector<std::string> benchmarks() const {
    std::vector<std::string> all;
    for (const BaselineChange& change : changes) {
      if (all.empty() || all.back() != change.key.benchmark) all.push_back(change.key.benchmark);
    }
    return all;
  }
};

}  // namespace assay
