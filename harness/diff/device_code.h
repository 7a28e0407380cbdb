// CUDA kernels, which count as functions of the program that holds them.
#pragma once

#include "diff/listing.h"

namespace assay::diff {

void add_device_code(const Image& host, Listing& listing);

// A kernel's use of registers and memory, and then its SASS. Nothing if there is no cuobjdump.
std::optional<std::string> sass_of(const Function& kernel);

}  // namespace assay::diff
