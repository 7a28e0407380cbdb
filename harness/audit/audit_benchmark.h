// `assay audit`: would this rule catch a wrong answer?
#pragma once

#include "audit/audit.h"
#include "execute/plan.h"

namespace assay {

inline constexpr int kDefaultMutants = 20;

// What keeps this benchmark from being audited comes back as its `error`.
BenchmarkAudit audit_benchmark(const Plan& plan, const Benchmark& benchmark, size_t mutants,
                               const Progress& progress);

}  // namespace assay
