// 64 by 64 tiles in shared memory and 4 by 4 in each thread's registers, all in float32.
#include <assay/kernel.h>

namespace {

constexpr int kTile = 64;
constexpr int kDepth = 16;
constexpr int kThreads = 256;
constexpr int kLoads = kTile * kDepth / kThreads;

__global__ void __launch_bounds__(kThreads)
    gemm(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c, int64_t m,
         int64_t n, int64_t k) {
  // a is transposed on the way in, and padded so that those stores spread over the banks.
  __shared__ __align__(16) float a_tile[kDepth][kTile + 4];
  __shared__ __align__(16) float b_tile[kDepth][kTile];
  const int64_t top = int64_t{blockIdx.x} * kTile;
  const int64_t left = int64_t{blockIdx.y} * kTile;
  const int row = threadIdx.x / 16 * 4;
  const int column = threadIdx.x % 16 * 4;

  float a_next[kLoads];
  float b_next[kLoads];
  const auto fetch = [&](int64_t depth) {
#pragma unroll
    for (int load = 0; load < kLoads; ++load) {
      const int at = load * kThreads + threadIdx.x;
      const int64_t i = top + at / kDepth;
      const int64_t j = left + at % kTile;
      const int64_t a_depth = depth + at % kDepth;
      const int64_t b_depth = depth + at / kTile;
      a_next[load] = i < m && a_depth < k ? a[i * k + a_depth] : 0;
      b_next[load] = j < n && b_depth < k ? b[b_depth * n + j] : 0;
    }
  };

  float sums[4][4] = {};
  fetch(0);
  for (int64_t depth = 0; depth < k; depth += kDepth) {
#pragma unroll
    for (int load = 0; load < kLoads; ++load) {
      const int at = load * kThreads + threadIdx.x;
      a_tile[at % kDepth][at / kDepth] = a_next[load];
      b_tile[at / kTile][at % kTile] = b_next[load];
    }
    __syncthreads();
    fetch(depth + kDepth);  // in flight during the arithmetic
#pragma unroll
    for (int p = 0; p < kDepth; ++p) {
#pragma unroll
      for (int i = 0; i < 4; ++i) {
#pragma unroll
        for (int j = 0; j < 4; ++j) sums[i][j] += a_tile[p][row + i] * b_tile[p][column + j];
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
#pragma unroll
    for (int j = 0; j < 4; ++j) {
      if (top + row + i >= m || left + column + j >= n) continue;
      c[(top + row + i) * n + left + column + j] = sums[i][j];
    }
  }
}

}  // namespace

extern "C" int assay_kernel(AssayCall* call) {
  const auto* a = static_cast<const float*>(call->inputs[0].data);
  const auto* b = static_cast<const float*>(call->inputs[1].data);
  const int64_t m = call->inputs[0].shape[0];
  const int64_t k = call->inputs[0].shape[1];
  const int64_t n = call->inputs[1].shape[1];
  const int64_t shape[] = {m, n};
  DLTensor* result = call->output(call, 0, DLDataType{kDLFloat, 32, 1}, 2, shape);
  if (!result) return 1;
  auto* c = static_cast<float*>(result->data);

  const auto stream = static_cast<cudaStream_t>(call->stream);
  if (m == 0 || n == 0) return 0;
  const dim3 tiles((m + kTile - 1) / kTile, (n + kTile - 1) / kTile);
  gemm<<<tiles, kThreads, 0, stream>>>(a, b, c, m, n, k);
  return 0;
}
