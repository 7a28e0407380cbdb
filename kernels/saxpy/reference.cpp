// One element at a time.
#include <assay/kernel.h>

extern "C" int assay_kernel(AssayCall* call) {
  const float a = *static_cast<const float*>(call->inputs[0].data);
  const auto* x = static_cast<const float*>(call->inputs[1].data);
  const auto* y = static_cast<const float*>(call->inputs[2].data);
  const int64_t n = call->inputs[1].shape[0];
  DLTensor* result = call->output(call, 0, DLDataType{kDLFloat, 32, 1}, 1, &n);
  if (!result) return 1;
  auto* out = static_cast<float*>(result->data);

  for (int64_t i = 0; i < n; ++i) out[i] = a * x[i] + y[i];
  return 0;
}
