// The names of the kernels that a call launched, as people know them.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace assay::kernel {

// Takes nanoseconds by mangled name. Gives a line for each function, the one with the most time
// first, without its result, template arguments and parameters.
std::string launched_names(const std::map<std::string, uint64_t>& launched);

}  // namespace assay::kernel
