// Reads the numbers that printf writes, several times faster than next_token() and to the same
// value. Their lengths vary at random, so nothing here loops over digits: a mispredicted branch
// costs as much as the whole conversion.
#pragma once

#include <fast_float/fast_float.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "base/text.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace assay {

struct PlainNumber {
  const char* end = nullptr;  // null if it is not plain
  double value = 0;
  bool has_point = false;
  uint64_t digits = 0;  // equal for two numbers that are written alike, and seldom otherwise
};

#ifdef __SSE2__
namespace plain_detail {

inline __m128i load(const void* at) { return _mm_loadu_si128(static_cast<const __m128i*>(at)); }

inline uint32_t digit_bits(const char* at) {
  const __m128i shifted = _mm_add_epi8(load(at), _mm_set1_epi8(static_cast<char>(0x80 - '0')));
  return static_cast<uint32_t>(
      _mm_movemask_epi8(_mm_cmplt_epi8(shifted, _mm_set1_epi8(-128 + 10))));
}

// The last `count` of 16 bytes are set; it may be from -16 to 32.
inline __m128i last_bytes(int count) {
  static constexpr auto kRamp = [] {
    std::array<uint8_t, 64> ramp = {};
    for (size_t i = 32; i < ramp.size(); ++i) ramp[i] = 0xff;
    return ramp;
  }();
  return load(kRamp.data() + 16 + count);
}

// The value of up to 16 digits before `end`, of which the last `unmoved` follow any point.
[[gnu::always_inline]] inline uint64_t sixteen_digits(const char* end, int digits, int unmoved) {
  const __m128i stay = last_bytes(unmoved);
  __m128i bytes =
      _mm_or_si128(_mm_and_si128(stay, load(end - 16)), _mm_andnot_si128(stay, load(end - 17)));
  bytes = _mm_and_si128(_mm_and_si128(bytes, _mm_set1_epi8(0x0f)), last_bytes(digits));
  const __m128i pairs = _mm_srli_epi16(_mm_mullo_epi16(bytes, _mm_set1_epi16(10 * 256 + 1)), 8);
  const __m128i fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
  const __m128i eights =
      _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10'000));
  const uint64_t both = std::bit_cast<std::array<uint64_t, 2>>(eights)[0];
  return (both & 0xffffffff) * 100'000'000 + (both >> 32);
}

inline constexpr std::array<double, 23> kExactPowers = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

}  // namespace plain_detail

// -?\d+(\.\d*)?([eE][+-]\d\d)? with up to 19 significant digits. What follows is the caller's to
// check. `text` must lie in a Buffer, since bytes on both sides are loaded.
[[gnu::always_inline]] inline PlainNumber read_plain_number(const char* text) {
  using namespace plain_detail;
  const bool negative = *text == '-';
  text += negative;
  const uint64_t others = ~uint64_t{digit_bits(text) | digit_bits(text + 16) << 16};
  const int whole = std::countr_zero(others);
  const bool has_point = text[whole] == '.';
  const int size = std::countr_zero(others & (others - has_point));
  if (whole == 0 || size > 30) return {};
  const int digits = size - has_point;
  const int unmoved = has_point ? digits - whole : digits;
  const char* end = text + size;
  uint64_t integer = sixteen_digits(end, digits, unmoved);
  if (digits > 16) {
    const uint64_t high = sixteen_digits(end - 16, digits - 16, unmoved - 16);
    if (high >= 1000) return {};
    integer += high * 10'000'000'000'000'000;
  }
  int power = whole - digits;
  if ((*end | 0x20) == 'e') {
    if (((end[1] - '+') & ~2) != 0 || !is_digit(end[2]) || !is_digit(end[3])) return {};
    power += (',' - end[1]) * ((end[2] - '0') * 10 + (end[3] - '0'));  // '+' and '-' flank ','
    end += 4;
  }
  uint64_t bits = 0;
  if (integer <= uint64_t{1} << 53 && power >= -22 && power <= 22) {
    // Both operands are exact, so the one rounding is the right one.
    const auto exact = static_cast<double>(static_cast<int64_t>(integer));
    bits = std::bit_cast<uint64_t>(power <= 0 ? exact / kExactPowers[-power]
                                              : exact * kExactPowers[power]);
  } else {
    const auto rounded =
        fast_float::compute_float<fast_float::binary_format<double>>(power, integer);
    if (rounded.power2 < 0) return {};
    bits = rounded.mantissa | static_cast<uint64_t>(rounded.power2) << 52;
  }
  return {end, std::bit_cast<double>(bits | uint64_t{negative} << 63), has_point, integer};
}
#else
inline PlainNumber read_plain_number(const char* text) {
  constexpr size_t kLongest = 32;
  PlainNumber number;
  const char* point = text + (*text == '-');
  if (!is_digit(*point)) return {};
  while (is_digit(*point) && point < text + kLongest) ++point;
  number.has_point = *point == '.';
  const char* const end = fast_float::from_chars(text, text + kLongest, number.value).ptr;
  if (end < text + kLongest - 2 && std::isnormal(number.value)) number.end = end;
  number.digits = std::bit_cast<uint64_t>(number.value);
  return number;
}
#endif

}  // namespace assay
