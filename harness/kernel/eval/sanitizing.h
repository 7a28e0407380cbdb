// Gives the right solutions on a GPU their pass under compute-sanitizer.
#pragma once

#include <vector>

#include "kernel/judge/judge_client.h"

namespace assay::kernel {

struct Suspect {
  Library library;
  SolutionResult* solution;
};

// `job` is the one that they passed, with the sanitizer if the machine has one. A finding takes the
// place of that workload's evaluation.
void sanitize(const JudgeClient& judges, Job job, const std::vector<Suspect>& suspects);

}  // namespace assay::kernel
