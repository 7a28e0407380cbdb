// The NVIDIA GPU of this machine, found without linking to CUDA.
#pragma once

#include <string>

namespace assay {

bool has_gpu();

// "NVIDIA H100 80GB HBM3"; empty if there is none.
std::string gpu_model();

}  // namespace assay
