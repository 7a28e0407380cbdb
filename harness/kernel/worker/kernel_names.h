// The names of the kernels that a call launched, as people know them.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace assay::kernel {

// Takes the nanoseconds for each mangled name. Returns a line for each function, the one with the
// most time first. `void ops::scale<float>(float*)` becomes `ops::scale`.
std::string launched_names(const std::map<std::string, uint64_t>& launched);

}  // namespace assay::kernel
