// Traces, FlashInfer-Bench's record of one solution on one workload.
#pragma once

#include <filesystem>
#include <string>

#include "base/json_fwd.h"
#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// Two parts of a Trace, which --json has too. Each is null if the status has no such figures.
Json correctness_json(const Evaluation& evaluation);
Json performance_json(const Evaluation& evaluation);

Json speed_json(const Speed& speed);

// JSON Lines: one Trace for each workload of each solution that ran.
std::string trace_lines(const KernelResult& kernel);

// Adds the kernel's Traces to a file, whole, even if another assay is adding to it too.
void append_traces(const std::filesystem::path& file, const KernelResult& kernel);

}  // namespace assay::kernel
