// Traces, FlashInfer-Bench's record of one solution on one workload.
#pragma once

#include <string>

#include "base/json.h"
#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// Null where the status carries none.
Json correctness_json(const Evaluation& evaluation);
Json performance_json(const Evaluation& evaluation);

// JSON Lines: one Trace for each workload of each solution that ran.
std::string trace_lines(const KernelResult& kernel);

}  // namespace assay::kernel
