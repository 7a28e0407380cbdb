// 16 bytes for each load and store.
#include <assay/kernel.h>

namespace {

constexpr int kThreads = 256;

__global__ void saxpy(float a, const float* __restrict__ x, const float* __restrict__ y,
                      float* __restrict__ out, int64_t n) {
  const int64_t i = 4 * (int64_t{blockIdx.x} * kThreads + threadIdx.x);
  if (i + 4 <= n) {
    const float4 u = *reinterpret_cast<const float4*>(x + i);
    const float4 v = *reinterpret_cast<const float4*>(y + i);
    *reinterpret_cast<float4*>(out + i) = {a * u.x + v.x, a * u.y + v.y, a * u.z + v.z,
                                           a * u.w + v.w};
  } else {
    for (int64_t rest = i; rest < n; ++rest) out[rest] = a * x[rest] + y[rest];
  }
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
  saxpy<<<n / (4 * kThreads) + 1, kThreads, 0, stream>>>(a, x, y, out, n);
  return 0;
}
