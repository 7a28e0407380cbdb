// One thread for each element.
#include <assay/kernel.h>

namespace {

__global__ void saxpy(float a, const float* x, const float* y, float* out, int64_t n) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = a * x[i] + y[i];
}

}  // namespace

extern "C" int assay_kernel(AssayCall* call) {
  const float a = *static_cast<const float*>(call->inputs[0].data);
  const auto* x = static_cast<const float*>(call->inputs[1].data);
  const auto* y = static_cast<const float*>(call->inputs[2].data);
  const int64_t n = call->inputs[1].shape[0];
  DLTensor* result = call->output(call, 0, DLDataType{kDLFloat, 32, 1}, 1, &n);
  if (!result) return 1;
  auto* out = static_cast<float*>(result->data);

  const auto stream = static_cast<cudaStream_t>(call->stream);
  saxpy<<<n / 256 + 1, 256, 0, stream>>>(a, x, y, out, n);
  return 0;
}
