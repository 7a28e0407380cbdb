#include "compare/fields/element.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "base/little_endian.h"
#include "base/short_float.h"

namespace assay {
namespace {

double float_at(const char* bytes, size_t width) {
  return width == 8   ? load_as<double>(bytes)
         : width == 4 ? load_as<float>(bytes)
                      : Float16::decode(load_as<uint16_t>(bytes));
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
  const uint64_t bits = load_unsigned(bytes, width);
  const int64_t with_sign = load_signed(bytes, width);
  const bool is_signed = kind == Kind::kSigned;
  text = is_signed ? std::to_string(with_sign) : std::to_string(bits);
  return {Token::Kind::kInteger, text,
          is_signed ? static_cast<double>(with_sign) : static_cast<double>(bits)};
}

std::complex<double> Element::complex(const char* bytes) const {
  return {float_at(bytes, width / 2), float_at(bytes + width / 2, width / 2)};
}

std::string Element::show(const char* bytes) const {
  if (kind == Kind::kOpaque)
    return fmt::format("0x{:0{}x}", load_unsigned(bytes, width), 2 * width);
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
