// Eight elements at a time, with an exponential that needs no call and no branch.
#include <assay/kernel.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#ifdef __x86_64__
#define WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

namespace {

constexpr int kLanes = 8;
using Floats = float __attribute__((vector_size(4 * kLanes)));
using Integers = int32_t __attribute__((vector_size(4 * kLanes)));

// For x <= 0: exp(x) = 2^n exp(r) with |r| <= ln(2) / 2, and exp(r) by its series.
__attribute__((always_inline)) inline void exponentiate(Floats& x) {
  constexpr float kRounder = 0x1.8p23f;  // adding it leaves the nearest integer in the low bits
  const Floats shifted = x * 1.44269504f + kRounder;
  const Floats n = shifted - kRounder;
  const Floats r =
      x - n * 0.693359375f + n * 2.12194440e-4f;  // ln(2) in two parts, the first exact
  Floats series = r * (1.f / 720) + 1.f / 120;
  for (const float term : {1.f / 24, 1.f / 6, 1.f / 2, 1.f, 1.f}) series = series * r + term;
  const Integers power = (reinterpret_cast<Integers>(shifted) + 127) << 23;
  x = x < -87.f ? Floats{} : series * reinterpret_cast<Floats>(power);
}

WIDEST_VECTORS void softmax_row(const float* __restrict x, float* __restrict out, int64_t width) {
  const int64_t whole = width / kLanes * kLanes;
  Floats values;
  Floats lane_most = Floats{} - INFINITY;
  for (int64_t i = 0; i < whole; i += kLanes) {
    std::memcpy(&values, x + i, sizeof values);
    lane_most = values > lane_most ? values : lane_most;
  }
  float most = -INFINITY;
  for (int lane = 0; lane < kLanes; ++lane) most = std::max(most, float{lane_most[lane]});
  for (int64_t i = whole; i < width; ++i) most = std::max(most, x[i]);

  Floats lane_sums = {};
  for (int64_t i = 0; i < whole; i += kLanes) {
    std::memcpy(&values, x + i, sizeof values);
    values -= most;
    exponentiate(values);
    lane_sums += values;
    std::memcpy(out + i, &values, sizeof values);
  }
  float sum = 0;
  for (int lane = 0; lane < kLanes; ++lane) sum += lane_sums[lane];
  for (int64_t i = whole; i < width; ++i) sum += out[i] = std::exp(x[i] - most);

  const float scale = 1 / sum;
  for (int64_t i = 0; i < width; ++i) out[i] *= scale;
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

  for (int64_t row = 0; row < rows; ++row) softmax_row(x + row * width, out + row * width, width);
  return 0;
}
