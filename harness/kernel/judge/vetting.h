// Whether the reference's trials and the tolerance can tell a right solution from a wrong one.
#pragma once

#include "kernel/judge/answers.h"

namespace assay::kernel {

// Takes the answers of all trials and no others. Fills in their magnitudes and doubts, and fits
// `abs` to the scaled trials. Throws an Error for a fault of the reference or the definition.
void vet_trials(const Workload& workload, const TensorTolerance& tolerance, Answers& answers);

}  // namespace assay::kernel
