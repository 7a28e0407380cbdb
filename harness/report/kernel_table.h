// The GPU kernels of a timed result, as cells that every format lays out in its own way.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "model/timing.h"

namespace assay {

using KernelRow = std::array<std::string, 7>;

// A heading, then the `most` kernels that took longest, and always a few of those that got slower.
// Where the sides differ a cell reads "32 -> 40". Cells are printable and bounded.
std::vector<KernelRow> kernel_table(const Timing& timing, size_t most);

}  // namespace assay
