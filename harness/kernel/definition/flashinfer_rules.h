// What FlashInfer-Bench knows of some definitions by their name or `op_type` alone.
#pragma once

#include "kernel/definition/definition.h"

namespace assay::kernel {

inline constexpr const char* kDrawsSamples =
    "the reference draws random samples, which a right solution need not repeat";

// Adds those special cases to a definition. For example, one of the type `sampling` is not judged.
void apply_flashinfer_rules(Definition& definition);

// The tolerance that FlashInfer-Bench uses. There an element must be within `abs` or within `rel`,
// whereas assay adds the two up.
TensorTolerance flashinfer_tolerance(const Definition& definition);

}  // namespace assay::kernel
