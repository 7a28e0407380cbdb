// What FlashInfer-Bench knows of some definitions by their name or `op_type` alone.
#pragma once

#include "kernel/definition/definition.h"

namespace assay::kernel {

inline constexpr const char* kDrawsSamples =
    "the reference draws random samples, which a right solution need not repeat";

void apply_flashinfer_rules(Definition& definition);

// Its own bounds. An element must be within either, where assay's add up.
TensorTolerance flashinfer_tolerance(const Definition& definition);

}  // namespace assay::kernel
