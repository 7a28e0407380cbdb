// The scores of solutions, for people and for programs.
//
// This folder only reads KernelResults. score.h computes scores, ranks and the exit status,
// summary.h the figures of a whole set, and feedback.h the words on one solution. trace.h writes
// FlashInfer-Bench's Traces, and the functions here write the rest.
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

// The results in the form that `run` has, for the HTML, Markdown and JUnit files.
Report scores_report(const std::vector<KernelResult>& kernels);

}  // namespace assay::kernel
