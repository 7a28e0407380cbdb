// Plants faults in copies of a benchmark's source, and sees which of them its rule catches.
#pragma once

#include <set>
#include <string>

#include "audit/audit.h"
#include "lab/reference_runs.h"

namespace assay {

// Tries mutants from the lowest id up, until `wanted` have counted, and fills in their figures in
// `audit`. The lab must have run. Returns the ids of the mutants that were not tried. Throws an
// Error if a second clean build does not pass, since then any mutant would seem killed.
std::set<std::string> try_mutants(ReferenceRuns& reference, size_t wanted, const Progress& progress,
                                  BenchmarkAudit& audit);

}  // namespace assay
