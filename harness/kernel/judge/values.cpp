#include "kernel/judge/values.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/parallel.h"

namespace assay::kernel {
namespace {

template <class ValueAt>
void fill_with(Dtype dtype, std::span<char> into, size_t threads, const ValueAt& value_at) {
  constexpr size_t kPiece = 1 << 15;
  const size_t size = size_of(dtype);
  const size_t lanes = lanes_of(dtype);
  const size_t count = into.size() / size;
  parallel_for((count + kPiece - 1) / kPiece, threads, [&](size_t piece) {
    const size_t end = std::min(count, (piece + 1) * kPiece);
    for (size_t i = piece * kPiece; i < end; ++i) {
      for (size_t lane = 0; lane < lanes; ++lane) {
        store_element(dtype, value_at(i * lanes + lane), into.data() + i * size, lane);
      }
    }
  });
}

// The sum of four uniform numbers: close to normal, with no logarithm whose rounding could differ
// between machines. One of them fills a double, so that a narrower type cannot hold the input.
double bell_shaped(uint64_t seed, uint64_t index) {
  constexpr uint64_t kMask = (1 << 21) - 1;
  const uint64_t bits = random_bits(seed, 2 * index);
  const auto three = static_cast<double>((bits & kMask) + (bits >> 21 & kMask) + (bits >> 43));
  return (three * 0x1p-21 - 2 + unit_fraction(random_bits(seed, 2 * index + 1))) *
         std::numbers::sqrt3;
}

}  // namespace

void fill_random(Dtype dtype, const std::optional<Range>& range, uint64_t seed,
                 std::span<char> into, size_t threads, double factor) {
  if (is_float(dtype) && !range) {
    const double most = size_of(dtype) == 1 ? 2 : INFINITY;
    return fill_with(dtype, into, threads, [&](size_t i) {
      return factor * std::clamp(bell_shaped(seed, i), -most, most);
    });
  }
  const Range whole = range_of(dtype);
  const Range bounds =
      range.value_or(Range{std::max(whole.least, -1024.0), std::min(whole.most, 1023.0)});
  fill_with(dtype, into, threads, [&](size_t i) {
    const double share = unit_fraction(random_bits(seed, i));
    if (is_float(dtype)) return factor * std::lerp(bounds.least, bounds.most, share);
    return std::min(bounds.least + std::floor(share * (bounds.most - bounds.least + 1)),
                    bounds.most);
  });
}

void fill_scaled(Dtype dtype, std::span<const char> from, double factor, std::span<char> into,
                 size_t threads) {
  fill_with(dtype, into, threads, [&](size_t i) {
    return factor * load_element(dtype, from.data() + i / lanes_of(dtype) * size_of(dtype),
                                 i % lanes_of(dtype));
  });
}

}  // namespace assay::kernel
