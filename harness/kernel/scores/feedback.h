// What a report says about one solution, in words.
#pragma once

#include <string>
#include <vector>

#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// What to fix, or why the solution did not run. Empty for one that is correct beyond doubt. It is
// printable, and short however many workloads failed.
std::string feedback_of(const SolutionResult& solution, const std::vector<Workload>& workloads);

// The warnings that hold for the solution as a whole, such as that the sanitizer did not run.
std::vector<std::string> remarks_on(const SolutionResult& solution,
                                    const std::vector<Workload>& workloads);

// For an evaluation that passed: "its error is 1.2 times the reference's", or else its largest
// errors.
std::string accuracy_of(const Evaluation& evaluation);

// The solution's name, with its language if another solution has the same name: "fast (cuda)".
std::string shown_name(const SolutionResult& solution, const KernelResult& kernel);

}  // namespace assay::kernel
