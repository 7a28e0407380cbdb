#include "compare/fields/not_floats.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "base/little_endian.h"
#include "base/text.h"

namespace assay {
namespace {

constexpr uint64_t kEdge = 8;  // how many elements at each end of a record are suspect

// A small integer, or two side by side, reads as a denormal float.
bool is_denormal(const Element& element, const char* bytes) {
  std::string unused;
  const double size = std::abs(element.number(bytes, unused).value);
  return size > 0 && size < (element.width == sizeof(float) ? FLT_MIN : DBL_MIN);
}

// In four bytes, a larger count cannot be told from a float that is about to underflow.
bool is_count(const char* bytes, size_t width) {
  constexpr int64_t kLargestInFourBytes = 1 << 20;
  const int64_t bits = load_signed(bytes, width);
  return width == sizeof(float) ? std::abs(bits) <= kLargestInFourBytes
                                : bits >= INT32_MIN && bits <= UINT32_MAX;
}

bool is_word(const char* bytes) {
  return std::all_of(bytes, bytes + sizeof(double),
                     [](char c) { return c == ' ' || is_name_character(c); });
}

}  // namespace

bool are_not_floats(const Section& section, uint64_t index, const char* expected,
                    const char* actual) {
  const Element& element = section.element;
  if (!section.type_is_guess || element.kind != Element::Kind::kFloat) return false;
  if (index < kEdge && is_denormal(element, expected) && is_denormal(element, actual)) return true;
  const bool is_at_end_of_record =
      !section.shape.empty() && (index < kEdge || index + kEdge >= section.shape[0]);
  if (!is_at_end_of_record) return false;
  return (is_count(expected, element.width) && is_count(actual, element.width)) ||
         (element.width == sizeof(double) && is_word(expected) && is_word(actual));
}

}  // namespace assay
