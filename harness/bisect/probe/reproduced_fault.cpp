#include "bisect/probe/reproduced_fault.h"

#include <algorithm>

#include "report/comparison_text.h"

namespace assay::bisect {
namespace {

Fault fault_of(const Failure& failure) {
  return {failure.stage == Stage::kTimeout ? FaultKind::kHang : FaultKind::kFailure,
          failure.reason};
}

}  // namespace

std::optional<Fault> ReproducedFault::fault_in(const Capture& capture) const {
  if (!mode().is_compared()) {
    const auto failure = inspect(capture, mode().check, Nan::kFails).failure;
    return failure ? std::optional(fault_of(*failure)) : std::nullopt;
  }
  const Check checked = expected.check(capture, policy());
  if (checked.actual.failure) return fault_of(*checked.actual.failure);
  if (!checked.is_wrong() || !checked.comparison) return std::nullopt;
  const bool is_hidden = checked.comparison->agree && checked.hidden;
  return Fault{FaultKind::kMismatch,
               is_hidden ? checked.hidden->reason : describe_figures(*checked.comparison)};
}

const Capture& ReproducedFault::first_wrong_run() const {
  return *std::ranges::find_if(candidate_runs,
                               [&](const Capture& run) { return fault_in(run).has_value(); });
}

double ReproducedFault::probe_timeout() const {
  double slowest = reference_run().seconds;
  for (const Capture& run : candidate_runs) {
    if (run.exit_status) slowest = std::max(slowest, run.seconds);
  }
  return 3 + 5 * slowest;
}

std::optional<std::string> ReproducedFault::disagreement(const Capture& first,
                                                         const Capture& capture) const {
  const Inspection before = inspect(first, mode().check, Nan::kIsCompared);
  const Inspection after = inspect(capture, mode().check, Nan::kIsCompared);
  if (before.failure.has_value() != after.failure.has_value())
    return "only one of two runs " +
           (before.failure ? before : after).failure.value_or(Failure()).reason;
  if (before.failure || !mode().is_compared()) return std::nullopt;
  const auto comparison = check(before, capture, mode().check,
                                {.policy = &policy(), .rounding = expected.rounding.get()})
                              .comparison;
  return comparison && !comparison->agree ? std::optional(describe_figures(*comparison))
                                          : std::nullopt;
}

}  // namespace assay::bisect
