// The bounds of one workload: the definition's own, or those that are measured on its reference.
#pragma once

#include <span>
#include <string>

#include "kernel/judge/answers.h"
#include "kernel/judge/elements.h"
#include "kernel/judge/runner.h"

namespace assay::kernel {

// How much of each result of a trial is kept. The start of a huge result serves to find its bounds.
inline size_t kept_bytes(const Workload& workload) {
  return is_huge(workload) ? 16 << 20 : SIZE_MAX;
}

class WorkloadBounds {
 public:
  // Takes the saved answers of the usual trials, and gives them their bounds. Throws an Error if
  // the reference leaves an element unwritten, or gives no finite value.
  WorkloadBounds(const Job& job, const Workload& workload, std::span<CallAnswers> trials);

  // Measures the reference's error on the usual trials, and sets the bounds from it. It does
  // nothing if the tolerance is stated, or if the reference cannot run in float64.
  void measure(std::span<const Call> calls, std::span<CallAnswers> trials, Runner& reference);

  // Gives the answers of another call their bounds, without calling the reference. Under a measured
  // tolerance these bounds only tell what surely passes.
  void fit(const Call& call, CallAnswers& answers) const;

  // Measures the reference's error on this very call, once a result has failed the bounds from
  // fit(). That may widen them, or leave a hard trial out. The answers must be saved.
  void measure_call(const Call& call, Runner& reference, CallAnswers& answers) const;

  // The summary of one result over the usual trials.
  const ElementSummary& usual_values(size_t result) const { return usual_[result].values; }

  // Why a tolerance that is not stated was not measured either. Empty if it was.
  const std::string& why_unmeasured() const { return why_unmeasured_; }

 private:
  // What the usual trials have shown of one result.
  struct Usual {
    ElementSummary values;
    Bound bound;
    std::optional<ErrorFloors> floors;  // if it was measured
    double fan_in = 1;
  };

  void measure_trials(std::span<const Call> calls, std::span<CallAnswers> trials,
                      Runner& reference);
  void fit_changed(const Call& call, size_t result, CallAnswers& answers) const;

  const Job& job_;
  const Workload& workload_;
  std::vector<Tensor> results_;
  std::vector<Usual> usual_;
  bool has_float64_ = false;
  std::string why_unmeasured_;
};

}  // namespace assay::kernel
