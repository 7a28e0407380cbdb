// The bounds of one workload: the definition's own, or those that are measured on its reference.
#pragma once

#include <span>
#include <string>

#include "kernel/judge/answers.h"
#include "kernel/judge/elements.h"
#include "kernel/judge/runner.h"

namespace assay::kernel {

// Of each result of a trial. The start of a huge one serves to find its bounds.
inline size_t kept_bytes(const Workload& workload) {
  return is_huge(workload) ? 16 << 20 : SIZE_MAX;
}

class Standard {
 public:
  // Takes the saved answers of the usual trials, and gives them their bounds. Throws an Error if
  // the reference leaves an element unwritten, or gives no finite value.
  Standard(const Job& job, const Workload& workload, std::span<Answers> trials);

  // Unless the tolerance is stated, or the reference has no float64.
  void measure(std::span<const Call> calls, std::span<Answers> trials, Runner& reference);

  // Gives the answers of another call their bounds, without calling the reference. Under a measured
  // tolerance these only tell what surely passes.
  void fit(const Call& call, Answers& answers) const;

  // Measures the call itself, once a result has failed those. The answers must be saved.
  void look_into(const Call& call, Runner& reference, Answers& answers) const;

  // Of each result, over the usual trials.
  const ElementSummary& usual_values(size_t result) const { return usual_[result].values; }

  // Why a tolerance that is not stated was not measured either. Empty if it was.
  const std::string& why_unmeasured() const { return why_unmeasured_; }

 private:
  struct Usual {
    ElementSummary values;
    Bound bound;
    std::optional<ErrorFloors> floors;  // if it was measured
    double fan_in = 1;
  };

  void measure_trials(std::span<const Call> calls, std::span<Answers> trials, Runner& reference);
  void fit_changed(const Call& call, size_t result, Answers& answers) const;

  const Job& job_;
  const Workload& workload_;
  std::vector<Tensor> results_;
  std::vector<Usual> usual_;
  bool has_float64_ = false;
  std::string why_unmeasured_;
};

}  // namespace assay::kernel
