// Hashes the machine code of the kernels in each module that the driver loads. That is the code
// which runs, whether the program brought it along or the driver compiled it from PTX.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace assay::cupti {

// It may be called from any thread. A module that is not an ELF file is ignored.
void hash_kernels(std::string_view cubin);

// Writes a "sass" line for each module that has this kernel.
void write_sass(FILE* log, const std::string& kernel);

}  // namespace assay::cupti
