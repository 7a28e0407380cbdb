#pragma once

#include <string>
#include <vector>

#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// What to fix, or why the solution did not run. Empty for one that is correct beyond doubt. It is
// printable, and short however many workloads failed.
std::string feedback_of(const SolutionResult& solution, const std::vector<Workload>& workloads);

// What goes for all the workloads that it passed: a sanitizer that did not run, say.
std::vector<std::string> remarks_on(const SolutionResult& solution,
                                    const std::vector<Workload>& workloads);

// Of one that has passed: "its error is 1.2 times the reference's", or else its largest errors.
std::string accuracy_of(const Evaluation& evaluation);

// With its language, if the name alone could mean another.
std::string shown_name(const SolutionResult& solution, const KernelResult& kernel);

}  // namespace assay::kernel
