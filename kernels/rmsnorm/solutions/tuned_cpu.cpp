// Sums in many lanes, which the compiler may vectorize without reordering any addition.
#include <assay/kernel.h>

#include <cmath>

#ifdef __x86_64__
#define WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

namespace {

constexpr int kLanes = 32;

WIDEST_VECTORS void normalize_row(const float* __restrict x, const float* __restrict weight,
                                  float epsilon, float* __restrict out, int64_t width) {
  float lanes[kLanes] = {};
  const int64_t whole = width / kLanes * kLanes;
  for (int64_t i = 0; i < whole; i += kLanes) {
    for (int lane = 0; lane < kLanes; ++lane) lanes[lane] += x[i + lane] * x[i + lane];
  }
  float sum = 0;
  for (int64_t i = whole; i < width; ++i) sum += x[i] * x[i];
  for (const float part : lanes) sum += part;
  const float scale = 1 / std::sqrt(sum / static_cast<float>(width) + epsilon);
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

  for (int64_t row = 0; row < rows; ++row) {
    normalize_row(x + row * width, weight, epsilon, out + row * width, width);
  }
  return 0;
}
