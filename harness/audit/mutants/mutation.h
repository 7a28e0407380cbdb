// Plants faults in copies of a benchmark's source, and sees which of them its rule catches.
//
// A mutant is a copy with one fault. It counts if it builds other executables than the clean source
// does. It is killed if the rule would fail it as a candidate, and otherwise it survives. Start
// here. mutants finds the faults to plant, with the help of source_tokens and source_outline, and
// mutant_judge judges a mutant's run.
#pragma once

#include <set>
#include <string>

#include "audit/audit.h"
#include "lab/reference_runs.h"

namespace assay {

// Tries mutants from the lowest id up, until `wanted` have counted, and fills in their figures in
// `audit`. Returns the ids of the mutants that were not tried. Throws an Error if a second clean
// build does not pass, since then any mutant would seem killed.
std::set<std::string> try_mutants(ReferenceRuns& reference, size_t wanted, const Progress& progress,
                                  BenchmarkAudit& audit);

}  // namespace assay
