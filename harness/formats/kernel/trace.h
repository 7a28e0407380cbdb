// Traces, FlashInfer-Bench's record of one solution on one workload.
#pragma once

#include <string>

#include "formats/json.h"
#include "model/kernel/evaluation.h"

namespace assay::kernel {

// Null where the status carries none.
Json correctness_json(const Evaluation& evaluation);
Json performance_json(const Evaluation& evaluation);

// JSON Lines: one Trace for each workload of each solution that ran.
std::string trace_lines(const KernelResult& kernel);

}  // namespace assay::kernel
