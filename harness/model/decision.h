// A decision is the logged record of who changed which baselines, and why.
#pragma once

#include <string>
#include <vector>

#include "base/names.h"
#include "model/provenance.h"

namespace assay {

// Identifies one baseline.
struct BaselineKey {
  std::string set;  // the reference's Variant::baselines
  std::string benchmark;
  std::string mode;

  auto operator<=>(const BaselineKey&) const = default;

  // The baseline's folder, under baselines/.
  std::string path() const { return set + "/" + benchmark + "/" + mode; }
};

// What a decision did to one baseline, with the evidence that assay had.
struct BaselineChange {
  BaselineKey key;
  std::string previous;  // the old baseline's state, such as "none", "drifted" or "damaged: …"
  std::vector<std::string> agreed;  // the variants that agreed, each with its version
  std::vector<std::string> pinned;  // the candidates that did not agree, each with its `why`
  std::string figures;              // how far the new outputs were from the old baseline
  std::string first;                // the first line that differed
  std::vector<ProvenanceChange> changed;
  std::vector<std::string> golden;  // the golden files that it wrote
};

// The command that made the decision.
enum class Action { kAccept, kImport, kPrune };
constexpr auto names_of(Action) { return names("accept", "import", "prune"); }

struct Decision {
  std::string id;
  Action action = Action::kAccept;
  std::string who;
  std::string when;  // ISO 8601, UTC, to the microsecond
  std::string why;
  std::string rejected;           // the alternatives that were turned down, from --rejected
  std::vector<std::string> runs;  // the ids of the runs whose outputs it used
  std::vector<BaselineChange> changes;

  // Each benchmark once, provided that its changes stand together.
  std::vector<std::string> benchmarks() const {
    std::vector<std::string> all;
    for (const BaselineChange& change : changes) {
      if (all.empty() || all.back() != change.key.benchmark) all.push_back(change.key.benchmark);
    }
    return all;
  }
};

}  // namespace assay
