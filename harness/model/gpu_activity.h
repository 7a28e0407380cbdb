// What one run did on the GPU, over all its processes.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/timing.h"

namespace assay {

struct GpuActivity {
  std::optional<std::string> unobserved;     // why the figures below cannot be trusted
  std::map<std::string, KernelUse> kernels;  // by demangled name
  double copy_seconds = 0;

  double kernel_seconds() const {
    double sum = 0;
    for (const auto& [name, use] : kernels) sum += use.seconds;
    return sum;
  }
};

}  // namespace assay
