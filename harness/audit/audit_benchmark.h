// `assay audit`: would this rule catch a wrong answer?
#pragma once

#include "audit/audit.h"
#include "lab/lab.h"

namespace assay {

inline constexpr int kDefaultMutants = 20;

// What keeps this benchmark from being audited comes back as its `error`.
BenchmarkAudit audit_benchmark(Lab& lab, size_t index, size_t mutants, const Progress& progress);

}  // namespace assay
