#include "kernel/definition/dtype.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace assay::kernel {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class Value>
Value load_as(const char* element) {
  Value value;
  std::memcpy(&value, element, sizeof value);
  return value;
}

template <class Value>
void store_as(Value value, char* element) {
  std::memcpy(element, &value, sizeof value);
}

// A 16-bit float, by the width of its fraction: 10 bits for float16, 7 for bfloat16.
template <int kFraction>
struct ShortFloat {
  static constexpr int kTopExponent = (1 << (15 - kFraction)) - 1;
  static constexpr int kBias = kTopExponent / 2;
  static constexpr int kInfinity = kTopExponent << kFraction;

  static double two_to(int power) { return std::bit_cast<double>(uint64_t(power + 1023) << 52); }

  static double decode(uint16_t bits) {
    const int exponent = (bits >> kFraction) & kTopExponent;
    const int fraction = bits & ((1 << kFraction) - 1);
    double size = (fraction + (exponent > 0 ? 1 << kFraction : 0)) *
                  two_to(std::max(exponent, 1) - kBias - kFraction);
    if (exponent == kTopExponent) size = fraction == 0 ? INFINITY : NAN;
    return bits >> 15 ? -size : size;
  }

  // Straight from the double: by way of a float it would be rounded twice.
  static uint16_t encode(double value) {
    if (std::isnan(value)) return kInfinity | 1 << (kFraction - 1);
    const int sign = std::signbit(value) ? 0x8000 : 0;
    const double size = std::abs(value);
    const int power =
        std::max(static_cast<int>(std::bit_cast<uint64_t>(size) >> 52) - 1023, 1 - kBias);
    if (power > kBias) return sign | kInfinity;
    // The leading one, and a carry out of the fraction, both land in the exponent.
    const auto units = static_cast<int>(std::nearbyint(size * two_to(kFraction - power)));
    return sign | (((power + kBias - 1) << kFraction) + units);
  }
};

uint64_t load_unsigned(Dtype dtype, const char* element) {
  uint64_t value = 0;
  std::memcpy(&value, element, size_of(dtype));
  return value;
}

int64_t load_signed(Dtype dtype, const char* element) {
  const size_t spare = 64 - 8 * size_of(dtype);
  return static_cast<int64_t>(load_unsigned(dtype, element) << spare) >> spare;
}

}  // namespace

DLDataType to_dlpack(Dtype dtype) {
  constexpr uint8_t kBoolCode = 6;  // kDLBool, which DLPack has only since 0.8
  uint8_t code = is_float(dtype) ? kDLFloat : is_signed_integer(dtype) ? kDLInt : kDLUInt;
  if (dtype == Dtype::kBfloat16) code = kDLBfloat;
  if (dtype == Dtype::kBool) code = kBoolCode;
  return {code, static_cast<uint8_t>(8 * size_of(dtype)), 1};
}

Range range_of(Dtype dtype) {
  const auto around_zero = [](double most) { return Range{-most, most}; };
  if (dtype == Dtype::kFloat64) return around_zero(std::numeric_limits<double>::max());
  if (dtype == Dtype::kFloat32) return around_zero(std::numeric_limits<float>::max());
  if (dtype == Dtype::kFloat16) return around_zero(ShortFloat<10>::decode(0x7bff));
  if (dtype == Dtype::kBfloat16) return around_zero(ShortFloat<7>::decode(0x7f7f));
  if (dtype == Dtype::kBool) return {0, 1};
  const bool has_sign = is_signed_integer(dtype);
  const double end = std::ldexp(1.0, static_cast<int>(8 * size_of(dtype)) - has_sign);
  return {has_sign ? -end : 0, std::floor(std::nextafter(end, 0.0))};
}

double load_element(Dtype dtype, const char* element) {
  switch (dtype) {
    case Dtype::kFloat64:
      return load_as<double>(element);
    case Dtype::kFloat32:
      return load_as<float>(element);
    case Dtype::kFloat16:
      return ShortFloat<10>::decode(load_as<uint16_t>(element));
    case Dtype::kBfloat16:
      return ShortFloat<7>::decode(load_as<uint16_t>(element));
    default:
      return is_signed_integer(dtype) ? static_cast<double>(load_signed(dtype, element))
                                      : static_cast<double>(load_unsigned(dtype, element));
  }
}

void store_element(Dtype dtype, double value, char* element) {
  switch (dtype) {
    case Dtype::kFloat64:
      return store_as(value, element);
    case Dtype::kFloat32:
      return store_as(static_cast<float>(value), element);
    case Dtype::kFloat16:
      return store_as(ShortFloat<10>::encode(value), element);
    case Dtype::kBfloat16:
      return store_as(ShortFloat<7>::encode(value), element);
    default:
      const uint64_t bits = value < 0 ? static_cast<uint64_t>(static_cast<int64_t>(value))
                                      : static_cast<uint64_t>(value);
      std::memcpy(element, &bits, size_of(dtype));
  }
}

std::string element_text(Dtype dtype, const char* element) {
  if (dtype == Dtype::kFloat64) return fmt::to_string(load_element(dtype, element));
  if (is_float(dtype)) return fmt::to_string(static_cast<float>(load_element(dtype, element)));
  return is_signed_integer(dtype) ? fmt::to_string(load_signed(dtype, element))
                                  : fmt::to_string(load_unsigned(dtype, element));
}

}  // namespace assay::kernel
