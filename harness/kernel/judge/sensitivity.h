// Whether the reference's trials and the tolerance can tell a right solution from a wrong one.
#pragma once

#include <functional>
#include <span>

#include "base/error.h"
#include "kernel/judge/workload_bounds.h"

namespace assay::kernel {

// A solution could pass this workload without doing the work, so the workload gives no score.
class NoScore : public Error {
 public:
  using Error::Error;
};

// Calls the reference on further usual inputs, which are numbered from 0. Returns its results, or
// none when there are no more inputs.
using SpareCall = std::function<std::vector<std::string_view>(size_t number)>;

// Returns a warning for each kind of wrong solution that might pass, or throws NoScore.
std::vector<std::string> check_sensitivity(const Workload& workload, std::span<const Call> calls,
                                           std::span<const CallAnswers> trials,
                                           const WorkloadBounds& bounds,
                                           const SpareCall& spare_call);

}  // namespace assay::kernel
