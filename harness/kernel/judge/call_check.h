// Holds the results of one call against their answers.
#pragma once

#include <optional>
#include <string>

#include "kernel/judge/answers.h"
#include "kernel/judge/runner.h"

namespace assay::kernel {

struct CallCheck {
  std::optional<std::string> wrong;  // describes an element that is
  std::optional<std::string> warning;
  std::vector<Correctness> figures;  // for each result, against the reference
  // For each result that was measured: its error against the exact values, beside the floors.
  std::vector<ErrorLevel> ratios;
};

CallCheck check_call(const Workload& workload, const Answers& answers, const CallOutcome& outcome);

// What the evaluator that the kernel comes from would say.
bool passes_upstream(const Job& job, const Workload& workload, const Answers& answers,
                     const CallOutcome& outcome);

}  // namespace assay::kernel
