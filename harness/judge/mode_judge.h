// Observes one mode's captures, for all candidates, and gives each its result.
#pragma once

#include <optional>
#include <vector>

#include "execute/plan.h"
#include "judge/classify.h"
#include "judge/inspection.h"

namespace assay {

class ModeJudge {
 public:
  ModeJudge(const Plan& plan, const Benchmark& benchmark, const Mode& mode);

  const Mode& mode() const { return mode_; }
  const Observation& seen(size_t slot) const { return slots_[slot].seen; }
  bool was_observed() const { return captures_.has_value(); }
  const ModeCaptures& captures() const { return *captures_; }
  const Inspection& reference() const { return reference_; }

  // Replaces what was observed before.
  void observe(ModeCaptures captures);

  // There is nothing to observe.
  void skip(const std::string& reason);

  bool needs_rerun() const;
  void observe_rerun(Capture rerun);

  void add_timing(size_t slot, Timing timing, std::vector<Warning> warnings);

  // By each of the mode's steps, on all sides. Nothing if a side failed before it could tell.
  std::optional<std::vector<uint64_t>> lines_touched() const;

  // `seen` is this slot's observation, with what only the benchmark as a whole can tell.
  Result result(size_t slot, const Observation& seen) const;

 private:
  struct Slot {
    Observation seen;
    Inspection candidate;
    std::optional<Moved> moved;
    std::optional<Timing> timing;
    std::vector<Warning> timing_warnings;
  };

  Observation unobserved(size_t slot) const;
  Comparison compare(const Outputs& expected, const Outputs& actual, const Policy& policy) const;
  void observe_candidate(Slot& slot);
  void observe_baseline();
  std::optional<Moved> find_who_moved(const Outputs& saved, const Slot& slot) const;
  void add_evidence(Result& result, const Slot& slot) const;

  const Plan& plan_;
  const Benchmark& benchmark_;
  const Mode& mode_;
  std::optional<ModeCaptures> captures_;
  Inspection reference_;
  std::vector<Changed> changed_;
  std::vector<Slot> slots_;
};

}  // namespace assay
