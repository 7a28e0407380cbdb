// Keeps the GPU waiting while the host queues a call's launches, as the work before it would in a
// real program. Python needs tens of microseconds for a launch, and the pauses between a torch
// function's kernels would otherwise be most of its time.
#pragma once

#include <cuda.h>

#include <cstdint>

namespace assay::kernel {

class HeadStart {
 public:
  // The waiting is done on `own_stream`.
  explicit HeadStart(CUstream own_stream);

  // Work on the default stream, and on those that follow it, now waits for end(). It waits for 2 ms
  // at most, since the host may be waiting for it in turn.
  void begin();
  void end() { *released_ = 1; }

 private:
  CUstream stream_;
  CUfunction wait_ = nullptr;
  CUevent waited_ = nullptr;
  volatile uint32_t* released_ = nullptr;  // in host memory that the GPU sees
};

}  // namespace assay::kernel
