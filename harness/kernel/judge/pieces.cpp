#include "kernel/judge/pieces.h"

#include <cstring>

#include "base/short_float.h"

namespace assay::kernel {
namespace {

const std::vector<float>& float16_by_code() {
  static const std::vector<float> kValues = [] {
    std::vector<float> values(UINT16_MAX + 1);
    for (int code = 0; code <= UINT16_MAX; ++code)
      values[code] = static_cast<float>(Float16::decode(code));
    return values;
  }();
  return kValues;
}

}  // namespace

bool TensorValues::decode(uint64_t first, std::array<float, kBlockValues>& into) const {
  if (dtype == Dtype::kFloat32) {
    std::memcpy(into.data(), element_of(first), sizeof into);
    return true;
  }
  if (dtype != Dtype::kBfloat16 && dtype != Dtype::kFloat16) return false;
  std::array<uint16_t, kBlockValues> codes;
  std::memcpy(codes.data(), element_of(first), sizeof codes);
  if (dtype == Dtype::kBfloat16) {
    for (size_t i = 0; i < kBlockValues; ++i)
      into[i] = std::bit_cast<float>(uint32_t{codes[i]} << 16);
  } else {
    const float* const values = float16_by_code().data();
    for (size_t i = 0; i < kBlockValues; ++i) into[i] = values[codes[i]];
  }
  return true;
}

}  // namespace assay::kernel
