#include "compare/fields/element.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "base/dtype.h"
#include "base/little_endian.h"

namespace assay {
namespace {

// Of an element that is known, and a number.
Dtype dtype_of(const Element& element) {
  const auto [widest, width] = [&]() -> std::pair<Dtype, size_t> {
    if (element.kind == Element::Kind::kComplex) return {Dtype::kComplex128, 16};
    if (element.kind == Element::Kind::kFloat) return {Dtype::kFloat64, 8};
    return {element.kind == Element::Kind::kSigned ? Dtype::kInt64 : Dtype::kUint64, 8};
  }();
  // Each type of a kind is half as wide as the one before it.
  return static_cast<Dtype>(static_cast<int>(widest) + std::countr_zero(width) -
                            std::countr_zero(element.width));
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
  const size_t part = kind == Kind::kComplex ? width / 2 : width;
  for (size_t at = 0; at + part <= elements.size(); at += part)
    std::reverse(elements.data() + at, elements.data() + at + part);
}

}  // namespace assay
