// What one mode's runs are held against: its saved baseline, and its golden file.
#pragma once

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

  bool exists() const { return !problem_ && (is_saved() || golden_); }
  const std::optional<std::string>& problem() const { return problem_; }
  const SavedBaseline& saved() const { return saved_; }

  // A golden file is all there is, and the mode has other outputs too.
  bool is_partial() const;

  // Whether it is a golden or imported file that shows something, and so vouches for that.
  bool vouches() const;

  // The mode's spec, in which what it vouches for is no fault: a lack of numbers, a NaN, a status.
  CheckSpec vouched_spec() const;

  // Whether it vouches for that output, and has an infinity or a field of asterisks in it too.
  bool shows_overflow(const std::string& output) const;

  // For a golden file that is only a hash, which then tells the right status too.
  bool has_hash_of(const Capture& side) const {
    return golden_ && !golden_->md5.empty() && golden_->hash_matches(side);
  }

  enum class Scope { kAllOutputs, kSavedOutputs };
  Comparison compare(const Capture& side, const Policy& policy,
                     Scope scope = Scope::kAllOutputs) const;

  // Why a scope that is open at the end of the reference's outputs spoils their agreement with it.
  std::optional<std::string> why_scopes_spoil(const OpenScopes& reference) const;

 private:
  bool is_saved() const { return saved_.state == SavedBaseline::State::kWhole; }
  bool shows_no_number() const;
  bool has_same_nans(const std::string& output) const;

  SavedBaseline saved_;
  const CheckSpec& spec_;
  const Capture& reference_;
  size_t threads_;
  const RoundingRuns* rounding_;
  std::optional<std::string> problem_;
  std::optional<Golden> golden_;
  Outputs outputs_;
  Outputs reference_outputs_;
  std::vector<OutputFile> vouching_;
};

// In a mismatch, by which side still agrees with the baseline: under `current` or, if neither does,
// under `for_baseline`. Outputs that the rule gained since do not count.
std::optional<Moved> find_who_moved(const ModeBaseline& baseline, const Capture& reference,
                                    const Capture& candidate, const Policy& current,
                                    const Policy& for_baseline);

}  // namespace assay
