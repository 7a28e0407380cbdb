// One thread for each row, which sums in double precision.
#include <assay/kernel.h>

namespace {

__global__ void rmsnorm(const float* x, const float* weight, float epsilon, float* out,
                        int64_t rows, int64_t width) {
  const int64_t row = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  x += row * width;
  out += row * width;
  double sum = 0;
  for (int64_t i = 0; i < width; ++i) sum += double{x[i]} * x[i];
  const double scale = 1 / sqrt(sum / width + epsilon);
  for (int64_t i = 0; i < width; ++i) out[i] = x[i] * scale * weight[i];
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
  rmsnorm<<<rows / 64 + 1, 64, 0, stream>>>(x, weight, epsilon, out, rows, width);
  return 0;
}
