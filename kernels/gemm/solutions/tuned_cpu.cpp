// Packs 16 columns of b at a time, and keeps a 6 by 16 tile of c in twelve vector registers.
#include <assay/kernel.h>

#include <algorithm>
#include <cstring>

#ifdef __x86_64__
#define WIDEST_VECTORS __attribute__((target_clones("fma", "default")))
#else
#define WIDEST_VECTORS
#endif

namespace {

constexpr int64_t kTileRows = 6;
constexpr int64_t kTileColumns = 16;
using Floats = float __attribute__((vector_size(32), may_alias));

void pack_columns(const float* b, int64_t n, int64_t k, int64_t columns, float* panel) {
  for (int64_t p = 0; p < k; ++p, panel += kTileColumns) {
    std::fill(std::copy_n(b + p * n, columns, panel), panel + kTileColumns, 0.f);
  }
}

WIDEST_VECTORS void multiply_tile(const float* a, const float* panel, float* c, int64_t n,
                                  int64_t k, int64_t rows, int64_t columns) {
  // Past the edge the last row is computed again, which keeps branches out of the loop.
  const float* a_rows[kTileRows];
  for (int64_t i = 0; i < kTileRows; ++i) a_rows[i] = a + std::min(i, rows - 1) * k;
  const auto* halves = reinterpret_cast<const Floats*>(panel);
  Floats sums[kTileRows][2] = {};
  for (int64_t p = 0; p < k; ++p) {
#pragma GCC unroll 6
    for (int64_t i = 0; i < kTileRows; ++i) {
      sums[i][0] += a_rows[i][p] * halves[2 * p];
      sums[i][1] += a_rows[i][p] * halves[2 * p + 1];
    }
  }
#pragma GCC unroll 6
  for (int64_t i = 0; i < kTileRows; ++i) {
    const Floats row[] = {sums[i][0], sums[i][1]};
    if (i < rows) std::memcpy(c + i * n, row, columns * sizeof(float));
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

  auto* panel = static_cast<float*>(call->scratch(call, k * kTileColumns * sizeof(float)));
  if (!panel) return 1;
  for (int64_t j = 0; j < n; j += kTileColumns) {
    const int64_t columns = std::min(kTileColumns, n - j);
    pack_columns(b + j, n, k, columns, panel);
    for (int64_t i = 0; i < m; i += kTileRows) {
      multiply_tile(a + i * k, panel, c + i * n + j, n, k, std::min(kTileRows, m - i), columns);
    }
  }
  return 0;
}
