// What a solution's pass cannot vouch for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernel/judge/answers.h"

namespace assay::kernel {

// The first such thing. `figures` are the solution's, for each output.
std::optional<std::string> doubt_about(const Workload& workload, const Answers& answers,
                                       const std::vector<Correctness>& figures);

}  // namespace assay::kernel
