// Gives the right solutions on a GPU their pass under compute-sanitizer.
#pragma once

#include <vector>

#include "kernel/judge/judge_client.h"

namespace assay::kernel {

// `job` is the one that they were judged by, with the sanitizer if the machine has one, and
// `solutions` are the results of its libraries. A finding fails that workload.
void sanitize(const JudgeClient& judges, const Job& job,
              const std::vector<SolutionResult*>& solutions, bool is_wanted);

}  // namespace assay::kernel
