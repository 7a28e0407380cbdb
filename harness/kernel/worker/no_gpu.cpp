// Takes the place of cuda/ where the CUDA headers are missing.
#include "kernel/worker/device.h"

namespace assay::kernel {

std::unique_ptr<Device> open_gpu(GpuUse /*use*/) {
  throw CallFailure{Status::kRuntimeError, "this assay was built without the CUDA headers"};
}

GpuDescription describe_gpu() {
  open_gpu(GpuUse::kTiming);
  return {};
}

}  // namespace assay::kernel
