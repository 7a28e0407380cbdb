// Calls GPU solutions under compute-sanitizer, which finds the faults that give right results by
// luck: a read or a write out of bounds, and a race in shared memory.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/judge/job.h"

namespace assay::kernel {

// Returns an evaluation for each solution and workload. A finding is a RUNTIME_ERROR. If the
// sanitizer could not finish, the status is PASSED and `no_score` has the reason.
//
// One that captures a CUDA graph with torch cannot run under the sanitizer.
std::vector<std::vector<Evaluation>> sanitize_solutions(const Job& job);

// The first error in a log of the sanitizer that is a kernel's fault, with where it is.
std::optional<std::string> sanitizer_finding(std::string_view log);

}  // namespace assay::kernel
