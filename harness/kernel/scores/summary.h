// The figures that KernelBench and BackendBench publish for a whole set of problems or operators.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kernel/judge/evaluation.h"

namespace assay::kernel {

// A unit is a problem or an operator. Each counts by its first solution.
struct UnitSummary {
  size_t units = 0;
  size_t correct = 0;
  size_t not_judged = 0;
  size_t unsolved = 0;
  std::optional<double> geomean;  // of the correct ones' speedups
  // For each p, the share of the judged units that are correct and have a speedup above p. It is
  // empty if none was timed.
  std::map<double, double> fast_p;
};

UnitSummary summary_of(const std::vector<KernelResult>& kernels);

// Returns an empty text if the unit was judged, or has no solution.
std::string why_not_judged(const KernelResult& kernel);

}  // namespace assay::kernel
