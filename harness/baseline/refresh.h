// What accepting a run would do to one baseline.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/comparison.h"
#include "model/decision.h"
#include "store/staged_golden.h"

namespace assay {

// kNew: there is no baseline, or a golden file is missing. kDrifted: the run disagrees with it.
// kDamaged: it fails its checksums. kForced: it still agrees, but --force replaces it. kUnchanged
// and kRefused leave it as it is.
enum class RefreshKind { kNew, kDrifted, kDamaged, kForced, kUnchanged, kRefused };
constexpr auto names_of(RefreshKind) {
  return names("new", "drifted", "damaged", "forced", "unchanged", "refused");
}

// What becomes of a golden file that disagrees, or is missing.
enum class GoldenUse {
  kKeep,    // it is never written
  kReview,  // as kWrite, but a missing file is not proposed for an output with a baseline
  kWrite,   // it is written
};

struct Refresh {
  BaselineKey key;
  RefreshKind kind = RefreshKind::kUnchanged;
  std::string run;
  std::string reason;  // why it is refused, or how it is damaged
  std::vector<std::string> agreed;
  std::vector<std::string> pinned;
  std::optional<Comparison> drift;  // the baseline against the reference
  std::vector<ProvenanceChange> changed;
  std::string saved_folder;
  std::string new_folder;
  std::string commit;                      // of the project in that run; empty outside git
  std::vector<NewGolden> golden;           // the files to write
  std::vector<std::string> scaled_fields;  // the names and globs to which the rule gives `scaled`

  bool would_change() const {
    return kind != RefreshKind::kUnchanged && kind != RefreshKind::kRefused;
  }
};

}  // namespace assay
