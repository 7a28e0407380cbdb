// Observes one mode's captures, for all candidates.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/check.h"
#include "judge/classify.h"
#include "store/baselines.h"

namespace assay {

class ModeJudge {
 public:
  // `pairings` holds, for each result to come, what is known before anything has run.
  ModeJudge(const Mode& mode, std::vector<Observation> pairings, Baselines baselines,
            BaselineKey key, size_t threads);

  const Mode& mode() const { return mode_; }
  const Observation& seen(size_t pairing) const { return pairings_[pairing].seen; }
  bool was_observed() const { return captures_.has_value(); }
  const ModeCaptures& captures() const { return *captures_; }

  // Replaces what was observed before.
  void observe(ModeCaptures captures);

  // There is nothing to observe.
  void skip(const std::string& reason);

  bool needs_rerun() const;
  void observe_rerun(Capture rerun);

  // Whether a further run of a side would leave the verdict as it is. Nothing is noted.
  bool still_right(const Capture& capture, bool is_reference) const;

  void add_timing(size_t pairing, Timing timing, std::vector<Warning> warnings);

  // By each of the mode's steps, on all sides. Nothing if a side failed before it could tell.
  std::optional<std::vector<uint64_t>> lines_touched() const;

  // seen(), with all that a result shows.
  Observation in_full(size_t pairing) const;

 private:
  struct Pairing {
    Observation unobserved;
    Observation seen;
    Inspection candidate;
    std::optional<Timing> timing;
    std::vector<Warning> timing_warnings;
  };

  Check check_run(const Capture& capture, bool is_reference) const;
  Comparison compare(const Outputs& expected, const Outputs& actual, const Policy& policy) const;
  void observe_candidate(Pairing& pairing);
  void observe_baseline();
  std::optional<Moved> find_who_moved(const Outputs& saved, const Pairing& pairing) const;
  void add_sides(Observation& seen) const;

  const Mode& mode_;
  Baselines baselines_;
  BaselineKey key_;
  size_t threads_;
  std::optional<ModeCaptures> captures_;
  Inspection reference_;
  std::vector<Pairing> pairings_;
};

}  // namespace assay
