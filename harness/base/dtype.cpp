#include "base/dtype.h"

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <limits>

#include "base/little_endian.h"
#include "base/short_float.h"

namespace assay {

Range range_of(Dtype dtype) {
  dtype = real_type_of(dtype);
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

Precision precision_of(Dtype dtype) {
  constexpr std::array<Precision, 7> kFromFloat64 = {{{0x1p-52, 0x1p-1022},
                                                      {0x1p-23, 0x1p-126},
                                                      {0x1p-10, 0x1p-14},
                                                      {0x1p-7, 0x1p-126},
                                                      {0x1p-3, 0x1p-6},
                                                      {0x1p-2, 0x1p-14},
                                                      {0.5, 1}}};
  return kFromFloat64.at(static_cast<size_t>(real_type_of(dtype)) -
                         static_cast<size_t>(Dtype::kFloat64));
}

double load_element(Dtype dtype, const char* element, size_t lane) {
  if (is_complex(dtype)) element += lane * size_of(dtype) / 2;
  switch (real_type_of(dtype)) {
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
      return is_signed_integer(dtype) ? static_cast<double>(load_signed(element, size_of(dtype)))
                                      : static_cast<double>(load_unsigned(element, size_of(dtype)));
  }
}

void store_element(Dtype dtype, double value, char* element, size_t lane) {
  if (is_complex(dtype)) element += lane * size_of(dtype) / 2;
  switch (real_type_of(dtype)) {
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
  const auto text_of = [&](size_t lane) {
    const double value = load_element(dtype, element, lane);
    return real_type_of(dtype) == Dtype::kFloat64 ? fmt::to_string(value)
                                                  : fmt::to_string(static_cast<float>(value));
  };
  if (is_complex(dtype)) {
    const std::string imaginary = text_of(1);
    return fmt::format("{}{}{}j", text_of(0), imaginary.starts_with('-') ? "" : "+", imaginary);
  }
  if (lanes_of(dtype) == 2) return fmt::format("({}, {})", text_of(0), text_of(1));
  if (is_float(dtype)) return text_of(0);
  return is_signed_integer(dtype) ? fmt::to_string(load_signed(element, size_of(dtype)))
                                  : fmt::to_string(load_unsigned(element, size_of(dtype)));
}

}  // namespace assay
