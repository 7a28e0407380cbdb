// What one run did on the GPU, over all its processes.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/timing.h"

namespace assay {

// A kernel launch that went wrong.
struct LaunchFailure {
  bool refused = false;  // the driver refused the launch; otherwise a kernel faulted
  std::string error;
  std::vector<std::string> kernels;  // the kernel that failed is one of these
};

// Hashes of a kernel's machine code, as one module has it.
struct KernelCode {
  uint64_t own = 0;        // of the kernel itself
  uint64_t functions = 0;  // of the module's separate functions, any of which the kernel may call

  auto operator<=>(const KernelCode&) const = default;
};

struct GpuActivity {
  std::optional<std::string> unobserved;     // why the figures below cannot be trusted
  std::map<std::string, KernelUse> kernels;  // by demangled name
  double copy_seconds = 0;
  uint64_t first_ns = UINT64_MAX;  // the first operation's start
  uint64_t last_ns = 0;            // the last one's end
  std::set<std::string> devices;   // the GPU models on which the kernels ran
  std::optional<LaunchFailure> failure;
  std::map<std::string, std::set<KernelCode>> code;  // by kernel, where its module was seen

  // The time from the first operation's start to the last one's end, with the gaps between them.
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
