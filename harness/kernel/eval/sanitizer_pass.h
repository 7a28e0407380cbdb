// Has the right solutions on a GPU called once more, under compute-sanitizer. This is assay's side
// of that; judge/sanitizer.h is the judge's.
#pragma once

#include <vector>

#include "kernel/judge/judge_client.h"

namespace assay::kernel {

// `job` is the one that the solutions were judged by, with Job::sanitizer set if the machine has
// one. `solutions` are the results of the job's solutions, in order. A finding fails that workload.
// Unless the sanitizer `is_wanted`, they are only marked as not sanitized.
void sanitize(const JudgeClient& judges, const Job& job,
              const std::vector<SolutionResult*>& solutions, bool is_wanted);

}  // namespace assay::kernel
