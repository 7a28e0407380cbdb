// The values of inputs. They depend on the seed alone, not on the machine or its threads.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/dtype.h"

namespace assay::kernel {

// The `index`th number of the SplitMix64 sequence that starts at `seed`.
constexpr uint64_t random_bits(uint64_t seed, uint64_t index) {
  uint64_t bits = seed + (index + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// Turns random bits into a number from 0 up to 1.
constexpr double unit_fraction(uint64_t bits) { return static_cast<double>(bits >> 11) * 0x1p-53; }

// Which values an input has in a call.
struct Draw {
  uint64_t seed = 0;
  double factor = 1;  // floats are multiplied by this, and then shifted
  double shift = 0;
  uint64_t last_bits = 0;  // if not 0, the seed by which half of the floats get another last bit

  bool operator==(const Draw&) const = default;
};

// The values are uniform in `range`. Without a range, floats are bell-shaped with mean 0 and
// variance 1, and integers are uniform from -1024 to 1023, as far as their type goes. Floats of a
// byte or less stay within 2, as in FlashInfer-Bench.
void fill_random(Dtype dtype, const std::optional<Range>& range, const Draw& draw,
                 std::span<char> into, size_t threads);

// Flips the last bit of about half of the floats. Zeros and values that are not finite are kept.
void change_last_bits(Dtype dtype, uint64_t seed, std::span<char> values);

// Writes the floats of `from` times `factor`. A positive factor keeps their signs, order, zeros and
// infinities.
void fill_scaled(Dtype dtype, std::span<const char> from, double factor, std::span<char> into,
                 size_t threads);

}  // namespace assay::kernel
