// The NVIDIA GPU of this machine, found without linking to CUDA.
#pragma once

#include <string>

#include "base/environment.h"
#include "os/host.h"

namespace assay {

bool has_gpu();

// The one that a program with this environment uses unless it chooses another: "NVIDIA H100 80GB
// HBM3". Empty if it would see none.
std::string gpu_model(const Environment& env = caller_environment());

}  // namespace assay
