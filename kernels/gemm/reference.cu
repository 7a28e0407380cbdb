// One thread for each element of c, which sums in double precision.
#include <assay/kernel.h>

namespace {

__global__ void gemm(const float* a, const float* b, float* c, int64_t m, int64_t n, int64_t k) {
  const int64_t at = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (at >= m * n) return;
  const int64_t i = at / n;
  const int64_t j = at % n;
  double sum = 0;
  for (int64_t p = 0; p < k; ++p) sum += double{a[i * k + p]} * b[p * n + j];
  c[at] = sum;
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
  gemm<<<m * n / 256 + 1, 256, 0, stream>>>(a, b, c, m, n, k);
  return 0;
}
