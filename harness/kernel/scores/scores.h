// The scores of solutions, for people and for programs.
#pragma once

#include <string>
#include <vector>

#include "base/json_fwd.h"
#include "kernel/judge/evaluation.h"
#include "model/report.h"
#include "report/terminal/palette.h"

namespace assay::kernel {

// A ranking for each device, since speedups over different references don't compare.
std::string scores_text(const KernelResult& kernel, const Palette& palette);

// "2 correct, 1 incorrect, 1 not run".
std::string scores_summary(const std::vector<KernelResult>& kernels);

Json scores_json(const std::vector<KernelResult>& kernels);

// For the report files that `run` has.
Report scores_report(const std::vector<KernelResult>& kernels);

}  // namespace assay::kernel
