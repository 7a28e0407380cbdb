#include "compare/fields/element.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace assay {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class Value>
Value value_at(const char* bytes) {
  Value value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

uint64_t bits_at(const char* bytes, size_t width) {
  uint64_t bits = 0;
  std::memcpy(&bits, bytes, width);
  return bits;
}

double half_to_double(uint16_t bits) {
  const int exponent = bits >> 10 & 0x1f;
  const auto fraction = static_cast<double>(bits & 0x3ff);
  const double magnitude = exponent == 0x1f ? (fraction == 0 ? HUGE_VAL : std::nan(""))
                           : exponent == 0  ? std::ldexp(fraction, -24)
                                            : std::ldexp(fraction + 1024, exponent - 25);
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

double float_at(const char* bytes, size_t width) {
  return width == 8   ? value_at<double>(bytes)
         : width == 4 ? value_at<float>(bytes)
                      : half_to_double(value_at<uint16_t>(bytes));
}

std::string show_float(double value, size_t width) {
  return width == 8 ? fmt::to_string(value) : fmt::to_string(static_cast<float>(value));
}

}  // namespace

bool Element::is_known() const {
  switch (kind) {
    case Kind::kFloat:
      return width == 2 || width == 4 || width == 8;
    case Kind::kComplex:
      return width == 4 || width == 8 || width == 16;
    case Kind::kSigned:
    case Kind::kUnsigned:
    case Kind::kOpaque:
      return std::has_single_bit(width) && width <= 8;
    case Kind::kString:
    case Kind::kCell:
      return width == 0;
  }
  return false;
}

std::string Element::name() const {
  if (is_text()) return "text";
  if (kind == Kind::kOpaque) return "bytes";
  const char* const family = kind == Kind::kFloat     ? "float"
                             : kind == Kind::kComplex ? "complex"
                             : kind == Kind::kSigned  ? "int"
                                                      : "uint";
  return fmt::format("{}{}", family, 8 * width);
}

Token Element::number(const char* bytes, std::string& text) const {
  if (is_inexact())
    return {Token::Kind::kFloat, {}, float_at(bytes, kind == Kind::kFloat ? width : width / 2)};
  if (kind == Kind::kOpaque) return {Token::Kind::kWord};
  const uint64_t bits = bits_at(bytes, width);
  const size_t unused = 64 - 8 * width;
  const int64_t with_sign = static_cast<int64_t>(bits << unused) >> unused;
  const bool is_signed = kind == Kind::kSigned;
  text = is_signed ? std::to_string(with_sign) : std::to_string(bits);
  return {Token::Kind::kInteger, text,
          is_signed ? static_cast<double>(with_sign) : static_cast<double>(bits)};
}

std::complex<double> Element::complex(const char* bytes) const {
  return {float_at(bytes, width / 2), float_at(bytes + width / 2, width / 2)};
}

std::string Element::show(const char* bytes) const {
  if (kind == Kind::kOpaque) return fmt::format("0x{:0{}x}", bits_at(bytes, width), 2 * width);
  if (kind == Kind::kFloat) return show_float(float_at(bytes, width), width);
  std::string text;
  if (kind != Kind::kComplex) return std::string(number(bytes, text).text);
  const std::complex<double> value = complex(bytes);
  return fmt::format("{}{}{}j", show_float(value.real(), width / 2),
                     std::signbit(value.imag()) ? "" : "+", show_float(value.imag(), width / 2));
}

void Element::swap_byte_order(std::span<char> elements) const {
  const size_t part = kind == Kind::kComplex ? width / 2 : width;
  for (size_t at = 0; at + part <= elements.size(); at += part)
    std::reverse(elements.data() + at, elements.data() + at + part);
}

}  // namespace assay
