// Tells which operands are addresses. This is all that depends on the processor.
#pragma once

#include "diff/disassembly.h"

namespace assay::diff {

std::vector<AddressUse> find_address_uses(const Image& image,
                                          const std::vector<Instruction>& instructions);

}  // namespace assay::diff
