// Loops over the values of a tensor: in pieces on all cores, and in blocks that are decoded at
// once.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>
#include <vector>

#include "base/dtype.h"
#include "base/little_endian.h"
#include "base/parallel.h"
#include "os/host.h"

namespace assay::kernel {

constexpr uint64_t kBlockValues = 256;

// Splits `count` values into consecutive pieces, calls `work(first, end)` for each on all cores,
// and returns the results in order.
template <class Work>
auto in_pieces(uint64_t count, const Work& work) {
  constexpr uint64_t kPiece = 1 << 19;  // long enough to pay for starting a thread
  std::vector<decltype(work(0, 0))> results((count + kPiece - 1) / kPiece);
  parallel_for(results.size(), core_count(), [&](size_t piece) {
    results[piece] = work(piece * kPiece, std::min(count, (piece + 1) * kPiece));
  });
  return results;
}

inline float load_bfloat16(const char* bytes) {
  return std::bit_cast<float>(uint32_t{load_as<uint16_t>(bytes)} << 16);
}

// A tensor's bytes as numbers. An element may hold two of them.
struct TensorValues {
  Dtype dtype;
  std::string_view bytes;

  uint64_t count() const { return bytes.size() / size_of(dtype) * lanes_of(dtype); }
  const char* element_of(uint64_t value) const {
    return bytes.data() + value / lanes_of(dtype) * size_of(dtype);
  }
  double operator[](uint64_t value) const {
    if (dtype == Dtype::kFloat32) return load_as<float>(bytes.data() + 4 * value);
    if (dtype == Dtype::kBfloat16) return load_bfloat16(bytes.data() + 2 * value);
    return load_element(dtype, element_of(value), value % lanes_of(dtype));
  }

  // Converts the block of values that starts at `first`. Returns false if this type has no quick
  // way.
  bool decode(uint64_t first, std::array<float, kBlockValues>& into) const;
};

}  // namespace assay::kernel
