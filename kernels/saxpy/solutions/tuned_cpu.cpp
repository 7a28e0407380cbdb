// Wide vectors while the arrays fit in the cache; beyond it, stores that bypass the cache.
#include <assay/kernel.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#ifdef __x86_64__
#define WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

namespace {

WIDEST_VECTORS void saxpy(float a, const float* __restrict x, const float* __restrict y,
                          float* __restrict out, int64_t n) {
  for (int64_t i = 0; i < n; ++i) out[i] = a * x[i] + y[i];
}

// Returns how many elements it did. An ordinary store would first read the line that it replaces.
int64_t saxpy_streaming(float a, const float* x, const float* y, float* out, int64_t n) {
  int64_t i = 0;
#ifdef __SSE__
  const __m128 factor = _mm_set1_ps(a);
  for (; i + 4 <= n; i += 4) {
    _mm_stream_ps(out + i, _mm_add_ps(_mm_mul_ps(factor, _mm_load_ps(x + i)), _mm_load_ps(y + i)));
  }
  _mm_sfence();
#endif
  return i;
}

}  // namespace

extern "C" int assay_kernel(AssayCall* call) {
  const float a = *static_cast<const float*>(call->inputs[0].data);
  const auto* x = static_cast<const float*>(call->inputs[1].data);
  const auto* y = static_cast<const float*>(call->inputs[2].data);
  const int64_t n = call->inputs[1].shape[0];
  DLTensor* result = call->output(call, 0, DLDataType{kDLFloat, 32, 1}, 1, &n);
  if (!result) return 1;
  auto* out = static_cast<float*>(result->data);

  constexpr int64_t kCachedElements = 4 << 20;
  const int64_t done = n > kCachedElements ? saxpy_streaming(a, x, y, out, n) : 0;
  saxpy(a, x + done, y + done, out + done, n - done);
  return 0;
}
