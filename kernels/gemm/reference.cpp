// Each row of c as a sum of the rows of b, in double precision.
#include <assay/kernel.h>

#include <algorithm>
#include <vector>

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

  std::vector<double> sums;
  for (int64_t i = 0; i < m; ++i) {
    sums.assign(n, 0);
    for (int64_t p = 0; p < k; ++p) {
      for (int64_t j = 0; j < n; ++j) sums[j] += double{a[i * k + p]} * b[p * n + j];
    }
    std::copy(sums.begin(), sums.end(), c + i * n);
  }
  return 0;
}
