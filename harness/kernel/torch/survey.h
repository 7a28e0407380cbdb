// Gives problems and operators their workloads, by running them where the kernels will run.
#pragma once

#include <string>
#include <vector>

#include "kernel/eval/placement.h"
#include "kernel/eval/selection.h"
#include "kernel/judge/judge_client.h"

namespace assay::kernel {

// A unit that cannot be judged gets the reason, and the selection the mistakes of its trace. The
// samples' values stay in `folder`. Throws an Error if torch cannot be used.
void survey_units(Selection& selection, const EvaluationOptions& options,
                  const Equipment& equipment, const JudgeClient& judges,
                  const std::filesystem::path& folder);

// How many processes with torch may work side by side, if nothing is being timed.
size_t room_for(const EvaluationOptions& options, const Machine& machine, size_t workers_each);

}  // namespace assay::kernel
