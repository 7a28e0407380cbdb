// One block for each row. A row that fits in the block's registers is read only once.
#include <assay/kernel.h>

namespace {

constexpr int kThreads = 256;
constexpr int kVectors = 4;  // of four floats, that a thread holds
constexpr int kWidestHeld = 4 * kVectors * kThreads;

__device__ float block_sum(float value) {
  __shared__ float of_warps[kThreads / 32];
  for (int step = 16; step > 0; step /= 2) value += __shfl_xor_sync(~0u, value, step);
  if (threadIdx.x % 32 == 0) of_warps[threadIdx.x / 32] = value;
  __syncthreads();
  float sum = 0;
  for (const float part : of_warps) sum += part;
  return sum;
}

__global__ void __launch_bounds__(kThreads)
    rmsnorm_held(const float4* __restrict__ x, const float4* __restrict__ weight, float epsilon,
                 float4* __restrict__ out, int vectors) {
  const int64_t start = int64_t{blockIdx.x} * vectors;
  float4 held[kVectors];
#pragma unroll
  for (int j = 0; j < kVectors; ++j) {
    const int i = j * kThreads + threadIdx.x;
    held[j] = i < vectors ? x[start + i] : float4{};
  }
  float sum = 0;
#pragma unroll
  for (const float4& v : held) sum += v.x * v.x + v.y * v.y + v.z * v.z + v.w * v.w;
  const float scale = rsqrtf(block_sum(sum) / (4 * vectors) + epsilon);
#pragma unroll
  for (int j = 0; j < kVectors; ++j) {
    const int i = j * kThreads + threadIdx.x;
    if (i >= vectors) break;
    const float4 v = held[j];
    const float4 w = weight[i];
    out[start + i] = {v.x * scale * w.x, v.y * scale * w.y, v.z * scale * w.z, v.w * scale * w.w};
  }
}

__global__ void __launch_bounds__(kThreads)
    rmsnorm_any(const float* __restrict__ x, const float* __restrict__ weight, float epsilon,
                float* __restrict__ out, int64_t width) {
  x += blockIdx.x * width;
  out += blockIdx.x * width;
  float sum = 0;
  for (int64_t i = threadIdx.x; i < width; i += kThreads) sum += x[i] * x[i];
  const float scale = rsqrtf(block_sum(sum) / width + epsilon);
  for (int64_t i = threadIdx.x; i < width; i += kThreads) out[i] = x[i] * scale * weight[i];
}

}  // namespace

extern "C" int assay_kernel(AssayCall* call) {
  const auto* x = static_cast<const float*>(call->inputs[0].data);
  const auto* weight = static_cast<const float*>(call->inputs[1].data);
  const float epsilon = *static_cast<const float*>(call->inputs[2].data);
  const int64_t* shape = call->inputs[0].shape;
  DLTensor* result = call->output(call, 0, DLDataType{kDLFloat, 32, 1}, 2, shape);
  if (!result) return 1;
  auto* out = static_cast<float*>(result->data);
  const int64_t rows = shape[0];
  const int64_t width = shape[1];

  const auto stream = static_cast<cudaStream_t>(call->stream);
  if (rows == 0) return 0;
  if (width % 4 == 0 && width <= kWidestHeld) {
    rmsnorm_held<<<rows, kThreads, 0, stream>>>(reinterpret_cast<const float4*>(x),
                                                reinterpret_cast<const float4*>(weight), epsilon,
                                                reinterpret_cast<float4*>(out), width / 4);
  } else {
    rmsnorm_any<<<rows, kThreads, 0, stream>>>(x, weight, epsilon, out, width);
  }
  return 0;
}
