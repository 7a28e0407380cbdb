// How long a call kept the GPU. It is all in the header because the worker links no layer.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace assay::kernel {

struct GpuInterval {
  uint64_t start_ns;
  uint64_t end_ns;
};

// What it may cost the host to launch the next kernel.
constexpr uint64_t kLaunchAllowanceNs = 10'000;

// From the first start to the last end, on whatever streams, less the launch allowance in each
// pause. The rest of a pause counts, or work that is moved to the host would be free.
inline uint64_t gpu_nanoseconds(std::vector<GpuInterval> intervals) {
  if (intervals.empty()) return 0;
  std::ranges::sort(intervals, {}, &GpuInterval::start_ns);
  const uint64_t start = intervals.front().start_ns;
  uint64_t end = start;
  uint64_t allowed = 0;
  for (const GpuInterval& interval : intervals) {
    if (interval.start_ns > end) allowed += std::min(interval.start_ns - end, kLaunchAllowanceNs);
    end = std::max(end, interval.end_ns);
  }
  return end - start - allowed;
}

}  // namespace assay::kernel
