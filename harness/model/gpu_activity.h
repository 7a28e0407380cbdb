// What one run did on the GPU, over all its processes.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/timing.h"

namespace assay {

struct LaunchFailure {
  bool refused = false;  // by the driver; else a kernel faulted
  std::string error;
  std::vector<std::string> kernels;  // one of which it was
};

// Hashes of a kernel's machine code, as one module has it.
struct KernelCode {
  uint64_t own = 0;
  uint64_t functions = 0;  // those of the module that stand apart, any of which it may call

  auto operator<=>(const KernelCode&) const = default;
};

struct GpuActivity {
  std::optional<std::string> unobserved;     // why the figures below cannot be trusted
  std::map<std::string, KernelUse> kernels;  // by demangled name
  double copy_seconds = 0;
  uint64_t first_ns = UINT64_MAX;  // the first operation's start
  uint64_t last_ns = 0;            // the last one's end
  std::set<std::string> devices;   // the models on which the kernels ran
  std::optional<LaunchFailure> failure;
  std::map<std::string, std::set<KernelCode>> code;  // of those kernels whose modules were seen

  double span_seconds() const {
    return last_ns > first_ns ? static_cast<double>(last_ns - first_ns) / 1e9 : 0;
  }

  double kernel_seconds() const {
    double sum = 0;
    for (const auto& [name, use] : kernels) sum += use.seconds;
    return sum;
  }
};

}  // namespace assay
