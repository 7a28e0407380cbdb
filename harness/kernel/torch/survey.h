// The survey finds the workloads of problems and operators. They have no definition, so it runs
// each once on the machine where the kernels will run, and notes the tensors that go in and come
// out. worker/python/assay_survey.py is the other side of this.
#pragma once

#include <string>
#include <vector>

#include "kernel/eval/selection.h"
#include "kernel/eval/toolset.h"
#include "kernel/judge/judge_client.h"

namespace assay::kernel {

// Adds the workloads to the selection's tasks. A unit that cannot be judged gets the reason
// instead, and the selection gets the mistakes of its trace. The samples' values stay in `folder`.
// Throws an Error if torch cannot be used.
void survey_units(Selection& selection, const EvaluationOptions& options, const Toolset& toolset,
                  const JudgeClient& judges, const std::filesystem::path& folder);

// How many tasks may run side by side if nothing is timed, when each takes `workers_each` processes
// with torch.
size_t parallel_tasks_for(const EvaluationOptions& options, const Machine& machine,
                          size_t workers_each);

}  // namespace assay::kernel
