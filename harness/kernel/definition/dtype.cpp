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

// A float of up to 16 bits. `kLargest` is the code of its largest finite value. The codes above it
// are an infinity, if it has one, and NaNs.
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
  // Older releases of DLPack have no names for these codes; assay/kernel.h gives them too.
  if (dtype == Dtype::kBool) return {6, 8, 1};
  if (dtype == Dtype::kFloat8E4m3) return {10, 8, 1};
  if (dtype == Dtype::kFloat8E5m2) return {12, 8, 1};
  if (dtype == Dtype::kFloat4E2m1) return {17, 4, 2};
  uint8_t code = is_float(dtype) ? kDLFloat : is_signed_integer(dtype) ? kDLInt : kDLUInt;
  if (dtype == Dtype::kBfloat16) code = kDLBfloat;
  return {code, static_cast<uint8_t>(8 * size_of(dtype)), 1};
}

Range range_of(Dtype dtype) {
  const auto around_zero = [](double most) { return Range{-most, most}; };
  if (dtype == Dtype::kFloat64) return around_zero(std::numeric_limits<double>::max());
  if (dtype == Dtype::kFloat32) return around_zero(std::numeric_limits<float>::max());
  if (dtype == Dtype::kFloat16) return around_zero(Float16::largest());
  if (dtype == Dtype::kBfloat16) return around_zero(Bfloat16::largest());
  if (dtype == Dtype::kFloat8E4m3) return around_zero(Float8E4m3::largest());
  if (dtype == Dtype::kFloat8E5m2) return around_zero(Float8E5m2::largest());
  if (dtype == Dtype::kFloat4E2m1) return around_zero(Float4E2m1::largest());
  if (dtype == Dtype::kBool) return {0, 1};
  const bool has_sign = is_signed_integer(dtype);
  const double end = std::ldexp(1.0, static_cast<int>(8 * size_of(dtype)) - has_sign);
  return {has_sign ? -end : 0, std::floor(std::nextafter(end, 0.0))};
}

double load_element(Dtype dtype, const char* element, size_t lane) {
  switch (dtype) {
    case Dtype::kFloat64:
      return load_as<double>(element);
    case Dtype::kFloat32:
      return load_as<float>(element);
    case Dtype::kFloat16:
      return Float16::decode(load_as<uint16_t>(element));
    case Dtype::kBfloat16:
      return Bfloat16::decode(load_as<uint16_t>(element));
    case Dtype::kFloat8E4m3:
      return Float8E4m3::decode(load_as<uint8_t>(element));
    case Dtype::kFloat8E5m2:
      return Float8E5m2::decode(load_as<uint8_t>(element));
    case Dtype::kFloat4E2m1:
      return Float4E2m1::decode(load_as<uint8_t>(element) >> 4 * lane);
    default:
      return is_signed_integer(dtype) ? static_cast<double>(load_signed(dtype, element))
                                      : static_cast<double>(load_unsigned(dtype, element));
  }
}

void store_element(Dtype dtype, double value, char* element, size_t lane) {
  switch (dtype) {
    case Dtype::kFloat64:
      return store_as(value, element);
    case Dtype::kFloat32:
      return store_as(static_cast<float>(value), element);
    case Dtype::kFloat16:
      return store_as(Float16::encode(value), element);
    case Dtype::kBfloat16:
      return store_as(Bfloat16::encode(value), element);
    case Dtype::kFloat8E4m3:
      return store_as<uint8_t>(Float8E4m3::encode(value), element);
    case Dtype::kFloat8E5m2:
      return store_as<uint8_t>(Float8E5m2::encode(value), element);
    case Dtype::kFloat4E2m1:
      return store_as<uint8_t>(Float4E2m1::encode(value) << 4 * lane | (lane ? *element & 0xf : 0),
                               element);
    default:
      const uint64_t bits = value < 0 ? static_cast<uint64_t>(static_cast<int64_t>(value))
                                      : static_cast<uint64_t>(value);
      std::memcpy(element, &bits, size_of(dtype));
  }
}

std::string element_text(Dtype dtype, const char* element) {
  if (dtype == Dtype::kFloat64) return fmt::to_string(load_element(dtype, element));
  if (lanes_of(dtype) == 2) {
    return fmt::format("({}, {})", load_element(dtype, element), load_element(dtype, element, 1));
  }
  if (is_float(dtype)) return fmt::to_string(static_cast<float>(load_element(dtype, element)));
  return is_signed_integer(dtype) ? fmt::to_string(load_signed(dtype, element))
                                  : fmt::to_string(load_unsigned(dtype, element));
}

}  // namespace assay::kernel
