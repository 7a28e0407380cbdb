// Floats of up to 16 bits, which C++20 has no types for. Decoding is exact. Encoding rounds to the
// nearest, ties to even, and saturates where there is no infinity.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace assay {

// `kLargest` is the code of its largest finite value. The codes above it are an infinity, if it has
// one, and NaNs.
template <int kBits, int kFraction, int kLargest, bool kHasInfinity>
struct ShortFloat {
  static constexpr int kSign = 1 << (kBits - 1);
  static constexpr int kBias = (kSign >> (kFraction + 1)) - 1;
  static constexpr int kOverflow = kHasInfinity ? kLargest + 1 : kLargest;

  static double two_to(int power) { return std::bit_cast<double>(uint64_t(power + 1023) << 52); }

  static double decode(int bits) {
    const int code = bits & (kSign - 1);
    const int exponent = code >> kFraction;
    const int fraction = code & ((1 << kFraction) - 1);
    double size = (fraction + (exponent > 0 ? 1 << kFraction : 0)) *
                  two_to(std::max(exponent, 1) - kBias - kFraction);
    if (code > kLargest) size = code == kOverflow ? INFINITY : NAN;
    return bits & kSign ? -size : size;
  }

  static double largest() { return decode(kLargest); }

  // Straight from the double: by way of a float it would be rounded twice.
  static uint16_t encode(double value) {
    if (std::isnan(value)) return kHasInfinity ? kOverflow | 1 << (kFraction - 1) : kSign - 1;
    const int sign = std::signbit(value) ? kSign : 0;
    const double size = std::abs(value);
    const int power =
        std::max(static_cast<int>(std::bit_cast<uint64_t>(size) >> 52) - 1023, 1 - kBias);
    if (power > kBias + 1) return sign | kOverflow;
    // The leading one, and a carry out of the fraction, both land in the exponent.
    const auto units = static_cast<int>(std::rint(size * two_to(kFraction - power)));
    return sign | std::min(((power + kBias - 1) << kFraction) + units, kOverflow);
  }
};

using Float16 = ShortFloat<16, 10, 0x7bff, true>;
using Bfloat16 = ShortFloat<16, 7, 0x7f7f, true>;
using Float8E4m3 = ShortFloat<8, 3, 0x7e, false>;
using Float8E5m2 = ShortFloat<8, 2, 0x7b, true>;
using Float4E2m1 = ShortFloat<4, 1, 0x7, false>;

}  // namespace assay
