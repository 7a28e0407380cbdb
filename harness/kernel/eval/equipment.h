// Finds the GPU, the interpreter and the compilers, each only if some source needs it.
#pragma once

#include "kernel/eval/placement.h"
#include "kernel/eval/selection.h"
#include "kernel/judge/judge_client.h"

namespace assay::kernel {

// Throws an Error if a tool that the user named cannot be used.
Equipment find_equipment(const Selection& selection, const EvaluationOptions& options,
                         const JudgeClient& judges);

}  // namespace assay::kernel
