// nvcc's container for device code, as it lies in a program's section .nv_fatbin.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace assay {

// Hands over each cubin, decompressed. PTX is left out, and so is what is damaged.
void for_each_cubin(std::string_view section, const std::function<void(std::string)>& take);

}  // namespace assay
