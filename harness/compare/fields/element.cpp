#include "compare/fields/element.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cstdint>

#include "base/dtype.h"
#include "base/little_endian.h"

namespace assay {
namespace {

// The type of a numeric element that is_known().
Dtype dtype_of(const Element& element) {
  const auto by_part_width = [&](Dtype one, Dtype two, Dtype four, Dtype eight) {
    if (element.part_width() == 8) return eight;
    if (element.part_width() == 4) return four;
    return element.part_width() == 2 ? two : one;
  };
  using enum Dtype;
  // No float has one byte, so the first type is never picked for those.
  switch (element.kind) {
    case Element::Kind::kFloat:
      return by_part_width(kFloat16, kFloat16, kFloat32, kFloat64);
    case Element::Kind::kComplex:
      return by_part_width(kComplex32, kComplex32, kComplex64, kComplex128);
    case Element::Kind::kSigned:
      return by_part_width(kInt8, kInt16, kInt32, kInt64);
    default:
      return by_part_width(kUint8, kUint16, kUint32, kUint64);
  }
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

int Element::significand_bits() const {
  constexpr int kFloat16Bits = 11;
  if (!is_inexact()) return 0;
  if (part_width() == sizeof(double)) return DBL_MANT_DIG;
  return part_width() == sizeof(float) ? FLT_MANT_DIG : kFloat16Bits;
}

std::string Element::name() const {
  if (is_text()) return "text";
  if (kind == Kind::kOpaque) return "bytes";
  return std::string(name_of(dtype_of(*this)));
}

Token Element::number(const char* bytes, std::string& text) const {
  if (kind == Kind::kOpaque) return {Token::Kind::kWord};
  const Dtype dtype = dtype_of(*this);
  if (is_inexact()) return {Token::Kind::kFloat, {}, load_element(dtype, bytes)};
  text = element_text(dtype, bytes);
  return {Token::Kind::kInteger, text, load_element(dtype, bytes)};
}

std::complex<double> Element::complex(const char* bytes) const {
  return {load_element(dtype_of(*this), bytes), load_element(dtype_of(*this), bytes, 1)};
}

std::string Element::show(const char* bytes) const {
  if (kind != Kind::kOpaque) return element_text(dtype_of(*this), bytes);
  return fmt::format("0x{:0{}x}", load_unsigned(bytes, width), 2 * width);
}

void Element::swap_byte_order(std::span<char> elements) const {
  const size_t part = part_width();
  for (size_t at = 0; at + part <= elements.size(); at += part)
    std::reverse(elements.data() + at, elements.data() + at + part);
}

}  // namespace assay
