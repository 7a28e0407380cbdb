// Builds and runs both sides until the fault shows, so that every later probe has it to go by.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bisect/probe/reproduced_fault.h"

namespace assay::bisect {

// The first of the `wanted` modes in which the candidate is wrong, or slower if `slowdown` is set.
// Null if there is none. Throws an Error if the reference fails or disagrees with itself.
std::unique_ptr<ReproducedFault> find_fault(ProbeBuilder& builder,
                                            const std::vector<std::string>& wanted, bool slowdown);

}  // namespace assay::bisect
