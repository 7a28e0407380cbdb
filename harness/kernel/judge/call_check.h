// Compares the results of one call with their answers.
#pragma once

#include <optional>
#include <string>

#include "kernel/judge/answers.h"
#include "kernel/judge/runner.h"

namespace assay::kernel {

struct CallCheck {
  std::optional<std::string> wrong;  // why the call fails: "out[7] is 99, expected 2.5; …"
  std::optional<std::string> warning;
  std::vector<Correctness> figures;  // for each result, against the reference
  // For each result: its error against the exact values, divided by the reference's. The count is 0
  // for a result that was not measured.
  std::vector<ErrorLevel> ratios;
};

CallCheck check_call(const Workload& workload, const CallAnswers& answers,
                     const CallOutcome& outcome);

// Whether the evaluator that the kernel comes from would pass this call.
bool passes_upstream(const Job& job, const Workload& workload, const CallAnswers& answers,
                     const CallOutcome& outcome);

}  // namespace assay::kernel
