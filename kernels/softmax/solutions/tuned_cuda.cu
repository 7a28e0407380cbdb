// One block for each row. A row that fits in the block's registers is read only once.
#include <assay/kernel.h>

namespace {

constexpr int kThreads = 256;
constexpr int kVectors = 4;  // of four floats, that a thread holds
constexpr int kWidestHeld = 4 * kVectors * kThreads;

// Each kind of `combine` gets shared memory of its own, so two reductions need no barrier between.
template <class Combine>
__device__ float block_reduce(float value, Combine combine) {
  __shared__ float of_warps[kThreads / 32];
  for (int step = 16; step > 0; step /= 2) {
    value = combine(value, __shfl_xor_sync(~0u, value, step));
  }
  if (threadIdx.x % 32 == 0) of_warps[threadIdx.x / 32] = value;
  __syncthreads();
  value = of_warps[0];
  for (int warp = 1; warp < kThreads / 32; ++warp) value = combine(value, of_warps[warp]);
  return value;
}

__device__ float block_max(float value) {
  return block_reduce(value, [](float a, float b) { return fmaxf(a, b); });
}

__device__ float block_sum(float value) {
  return block_reduce(value, [](float a, float b) { return a + b; });
}

__global__ void __launch_bounds__(kThreads)
    softmax_held(const float4* __restrict__ x, float4* __restrict__ out, int vectors) {
  const int64_t start = int64_t{blockIdx.x} * vectors;
  float4 held[kVectors];
#pragma unroll
  for (int j = 0; j < kVectors; ++j) {
    const int i = j * kThreads + threadIdx.x;
    held[j] = i < vectors ? x[start + i] : float4{-INFINITY, -INFINITY, -INFINITY, -INFINITY};
  }
  float most = -INFINITY;
#pragma unroll
  for (const float4& v : held) most = fmaxf(most, fmaxf(fmaxf(v.x, v.y), fmaxf(v.z, v.w)));
  most = block_max(most);
  float sum = 0;
#pragma unroll
  for (float4& v : held) {
    v = {__expf(v.x - most), __expf(v.y - most), __expf(v.z - most), __expf(v.w - most)};
    sum += v.x + v.y + v.z + v.w;
  }
  const float scale = 1 / block_sum(sum);
#pragma unroll
  for (int j = 0; j < kVectors; ++j) {
    const int i = j * kThreads + threadIdx.x;
    const float4 v = held[j];
    if (i < vectors) out[start + i] = {v.x * scale, v.y * scale, v.z * scale, v.w * scale};
  }
}

__global__ void __launch_bounds__(kThreads)
    softmax_any(const float* __restrict__ x, float* __restrict__ out, int64_t width) {
  x += blockIdx.x * width;
  out += blockIdx.x * width;
  float most = -INFINITY;
  for (int64_t i = threadIdx.x; i < width; i += kThreads) most = fmaxf(most, x[i]);
  most = block_max(most);
  float sum = 0;
  for (int64_t i = threadIdx.x; i < width; i += kThreads) sum += __expf(x[i] - most);
  const float scale = 1 / block_sum(sum);
  for (int64_t i = threadIdx.x; i < width; i += kThreads) out[i] = __expf(x[i] - most) * scale;
}

}  // namespace

extern "C" int assay_kernel(AssayCall* call) {
  const auto* x = static_cast<const float*>(call->inputs[0].data);
  const int64_t* shape = call->inputs[0].shape;
  DLTensor* result = call->output(call, 0, DLDataType{kDLFloat, 32, 1}, 2, shape);
  if (!result) return 1;
  auto* out = static_cast<float*>(result->data);
  const int64_t rows = shape[0];
  const int64_t width = shape[1];

  const auto stream = static_cast<cudaStream_t>(call->stream);
  if (rows == 0) return 0;
  if (width % 4 == 0 && width <= kWidestHeld) {
    softmax_held<<<rows, kThreads, 0, stream>>>(reinterpret_cast<const float4*>(x),
                                                reinterpret_cast<float4*>(out), width / 4);
  } else {
    softmax_any<<<rows, kThreads, 0, stream>>>(x, out, width);
  }
  return 0;
}
