// Turns the captures of one mode into an Observation for each pairing: the reference with one
// candidate, or alone if the run has none. It runs nothing, but tells its caller what is lacking:
//
//  1. observe() takes the first runs of all sides.
//  2. If needs_rounding(), the caller adds the rounding runs and calls observe() again.
//  3. If needs_rerun(), it runs the reference again and calls observe_rerun().
//  4. Each timed run goes through still_right(), and the result into add_timing().
//  5. full_observation() gives all that a Result is made from.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/bounds_warnings.h"
#include "judge/check.h"
#include "judge/classify.h"
#include "judge/mode_baseline.h"
#include "os/checksum.h"
#include "store/baselines.h"

namespace assay {

// Where a mode's baseline is.
struct BaselinePlace {
  fs::path project;
  BaselineKey key;
  bool is_locked = false;  // by the caller
};

class ModeJudge {
 public:
  // `pairings` holds, for each result to come, what is known before anything has run.
  ModeJudge(const Mode& mode, std::vector<Observation> pairings, BaselinePlace baseline,
            size_t threads);

  const Mode& mode() const { return mode_; }
  size_t pairings() const { return pairings_.size(); }
  const Observation& seen(size_t pairing) const { return pairings_[pairing].seen; }
  bool was_observed() const { return was_observed_; }
  const ModeCaptures& captures() const { return *captures_; }

  // Replaces what was observed before.
  void observe(ModeCaptures captures);

  // Every result that is not skipped becomes an `error`.
  void give_up(const std::string& reason);

  // Whether the policy `rounding` lacks its runs, and numbers differ or timed runs are to come.
  bool needs_rounding() const;

  bool needs_rerun() const;
  void observe_rerun(Capture rerun);

  // Whether a further run of a side would leave that pairing's verdict as it is. Nothing is noted.
  bool still_right(const Capture& capture, Role side, size_t pairing) const;
  // The same for the reference, which must repeat itself as closely as any candidate must follow
  // it.
  bool reference_repeats(const Capture& capture) const;

  // Whether a further run of a candidate that mismatched agrees with the run that did.
  bool candidate_repeats(const Capture& capture, size_t pairing) const;

  // Adds what the reference printed to a checksum, by which cases that all print the same are
  // found.
  void add_fingerprint(Checksum& checksum) const;

  void add_timing(size_t pairing, Timing timing, std::vector<Warning> warnings);

  // How many lines each of the mode's steps touched, on all sides together. Nothing if a side
  // failed.
  std::optional<std::vector<uint64_t>> lines_touched() const;

  // seen(), with all that a result shows.
  Observation full_observation(size_t pairing) const;

 private:
  struct Pairing {
    Observation initial;
    Observation seen;
    std::optional<size_t> capture;  // among the candidates': the run that the verdict rests on
    Inspection candidate;
    std::optional<Timing> timing;
    std::vector<Warning> timing_warnings;
  };

  const Policy& policy_of(const Observation& seen) const {
    return mode_.policy_for(seen.candidate.value_or(""));
  }
  Check check_run(const Capture& capture, const Policy& policy, Nan nan) const;
  std::string signature_for(const std::optional<Failure>& failure, const Capture& capture) const;
  void observe_candidate(Pairing& pairing);
  // After the reference has failed, the candidate can still be held against the baseline.
  void observe_without_reference(Pairing& pairing, const ModeBaseline& baseline);
  void observe_baseline(const ModeBaseline& baseline);
  void observe_candidate_baseline(Pairing& pairing, const ModeBaseline& baseline);
  // Warns where several candidates agree with each other, and none with the reference.
  void find_outvoted();
  // Holds a further run of the reference against its first. With `only_if_wrong`, a run that agrees
  // is not noted.
  void observe_repeat(const Capture& again, bool only_if_wrong);
  void observe_warnings(Pairing& pairing, const ModeBaseline& baseline);
  void observe_uncompared_file(Pairing& pairing) const;
  void add_run_warnings(const Capture& capture, Observation& seen) const;
  void add_bounds_warnings(Pairing& pairing, const ModeBaseline& baseline);
  void add_sides(const Pairing& pairing, Observation& seen) const;

  const Mode& mode_;
  BaselinePlace baseline_;
  size_t threads_;
  // The mode's check, relaxed by its golden files. Inspections point into it.
  std::unique_ptr<CheckSpec> spec_;
  std::optional<ModeCaptures> captures_;
  bool was_observed_ = false;
  bool is_vouched_for_ = false;
  Inspection reference_;
  std::map<const Policy*, BoundsUse> bounds_uses_;
  std::vector<Pairing> pairings_;
};

}  // namespace assay
