// `assay audit`: would this rule catch a wrong answer?
#pragma once

#include "audit/audit.h"
#include "lab/lab.h"

namespace assay {

inline constexpr int kDefaultMutants = 20;

// Audits the benchmark at `index` in the lab's plan, with up to `mutants` mutants that count. What
// keeps it from being audited comes back as the audit's `error`, and is not thrown.
BenchmarkAudit audit_benchmark(Lab& lab, size_t index, size_t mutants, const Progress& progress);

}  // namespace assay
