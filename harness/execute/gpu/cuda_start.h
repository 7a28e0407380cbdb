// Tells whether CUDA works on this machine at all.
#pragma once

#include <optional>
#include <string>

namespace assay {

// Starts the CUDA driver in this process, as a GPU program would. Returns why it did not start.
std::optional<std::string> start_cuda();

}  // namespace assay
