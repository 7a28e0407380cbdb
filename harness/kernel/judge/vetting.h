// Whether the reference's trials and the tolerance can tell a right solution from a wrong one.
#pragma once

#include <functional>
#include <span>

#include "base/error.h"
#include "kernel/judge/standard.h"

namespace assay::kernel {

// A pass on this workload would take no work, so it gives no score.
class ShowsNothing : public Error {
 public:
  using Error::Error;
};

// The reference's results on still other usual inputs, from 0 on; none when there are no more.
using SpareCall = std::function<std::vector<std::string_view>(size_t number)>;

// Returns what a pass cannot vouch for, or throws ShowsNothing.
std::vector<std::string> vet_trials(const Workload& workload, std::span<const Call> calls,
                                    std::span<const Answers> trials, const Standard& standard,
                                    const SpareCall& spare_call);

}  // namespace assay::kernel
