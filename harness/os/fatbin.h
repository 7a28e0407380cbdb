// nvcc's container for device code, as it lies in a program's section .nv_fatbin.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace assay {

// Hands over each cubin, decompressed. PTX is left out, and so is what is damaged.
// Returns the bytes of the fatbins that have no cubin which can be read, such as those of PTX
// alone.
std::string for_each_cubin(std::string_view section, const std::function<void(std::string)>& take);

}  // namespace assay
