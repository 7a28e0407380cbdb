// Three passes over each row, which is summed in double precision.
#include <assay/kernel.h>

#include <algorithm>
#include <cmath>

extern "C" int assay_kernel(AssayCall* call) {
  const auto* x = static_cast<const float*>(call->inputs[0].data);
  const int64_t* shape = call->inputs[0].shape;
  DLTensor* result = call->output(call, 0, DLDataType{kDLFloat, 32, 1}, 2, shape);
  if (!result) return 1;
  auto* out = static_cast<float*>(result->data);
  const int64_t rows = shape[0];
  const int64_t width = shape[1];

  for (int64_t row = 0; row < rows; ++row, x += width, out += width) {
    float most = -INFINITY;
    for (int64_t i = 0; i < width; ++i) most = std::max(most, x[i]);
    double sum = 0;
    for (int64_t i = 0; i < width; ++i) {
      out[i] = std::exp(x[i] - most);
      sum += out[i];
    }
    for (int64_t i = 0; i < width; ++i) out[i] = static_cast<float>(out[i] / sum);
  }
  return 0;
}
