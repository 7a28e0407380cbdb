// What one mode's runs are held against: its saved baseline, and its golden files.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/golden.h"
#include "judge/inspection.h"
#include "model/comparison.h"
#include "model/rule.h"
#include "store/baselines.h"

namespace assay {

class ModeBaseline {
 public:
  // The saved outputs must stay locked while this lives. A relative golden file starts in
  // `project`.
  ModeBaseline(SavedBaseline saved, const fs::path& project, const Mode& mode,
               const Capture& reference, size_t threads = 1,
               const RoundingRuns* rounding = nullptr);

  bool exists() const { return !problem_ && (is_saved() || !goldens_.empty()); }
  const std::optional<std::string>& problem() const { return problem_; }
  const SavedBaseline& saved() const { return saved_; }

  // Whether some outputs have golden files, and the others have nothing to be compared with.
  bool is_partial() const;

  // Whether it has a golden or imported file that is not blank. A person chose such a file, so what
  // it shows is taken to be right. A baseline that assay saved vouches for nothing.
  bool vouches() const;

  // The mode's check, relaxed by its golden files: if a file shows a NaN, a NaN in that place is
  // expected, and if the files hold no number, none is asked for. Of several statuses that the rule
  // allows, only the reference's is left, so that a candidate must have the same.
  CheckSpec vouched_spec() const;

  // Whether the golden or imported file of that output has an infinity or a field of asterisks.
  bool shows_overflow(const std::string& output) const;

  // Whether the golden file is only an MD5, and the side has it. The hash covers the status too.
  bool has_hash_of(const Capture& side) const { return hash_ && hash_->hash_matches(side); }

  // The one of that output's golden files against which the side is compared. Null if it has none.
  const Golden* golden_for(const std::string& output, const Capture& side,
                           const Policy& policy) const;

  // kSavedOutputs passes over outputs that the rule gained after the baseline was saved. Under
  // kAllOutputs those are a difference.
  enum class Extent { kAllOutputs, kSavedOutputs };
  Comparison compare(const Capture& side, const Policy& policy,
                     Extent extent = Extent::kAllOutputs) const;

  // Why a scope that is open at the end of the reference's outputs spoils their agreement with it.
  std::optional<std::string> why_scopes_spoil(const OpenScopes& reference) const;

 private:
  bool is_saved() const { return saved_.state == SavedBaseline::State::kWhole; }
  void add_goldens(const std::string& output, std::vector<Golden> goldens);
  bool covers(const OutputFile& file, Extent extent) const;
  bool shows_no_number() const;
  bool has_same_nans(const std::string& output) const;

  SavedBaseline saved_;
  const CheckSpec& spec_;
  const Capture& reference_;
  size_t threads_;
  const RoundingRuns* rounding_;
  std::optional<std::string> problem_;
  std::map<std::string, std::vector<Golden>> goldens_;  // by output
  std::optional<Golden> hash_;                          // that of stdout, if it holds only an MD5
  Outputs outputs_;  // of alternatives, the one that is closest to the reference
  Outputs reference_outputs_;
  std::vector<OutputFile> vouching_;
};

// Tells which side of a mismatch has moved, by which of them still agrees with the baseline: under
// `current` or, if neither does, under `for_baseline`. Outputs that the rule gained since do not
// count.
std::optional<Moved> find_who_moved(const ModeBaseline& baseline, const Capture& reference,
                                    const Capture& candidate, const Policy& current,
                                    const Policy& for_baseline);

}  // namespace assay
