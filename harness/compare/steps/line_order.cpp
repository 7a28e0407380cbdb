#include "compare/steps/line_order.h"

#include <cmath>

#include "compare/numbers/token.h"
#include "compare/steps/scan.h"

namespace assay {
namespace {

enum class SortClass { kEnd, kNumber, kNan, kText };

SortClass sort_class_of(const Token& token) {
  if (token.kind == Token::Kind::kEnd) return SortClass::kEnd;
  if (!token.is_number()) return SortClass::kText;
  return std::isnan(token.value) ? SortClass::kNan : SortClass::kNumber;
}

}  // namespace

std::weak_ordering order_by_value(std::string_view a, std::string_view b) {
  size_t in_a = fresh_start(a, common_prefix_size(a, b));
  for (size_t in_b = in_a;;) {
    const Token left = next_token(a, in_a);
    const Token right = next_token(b, in_b);
    const SortClass kind = sort_class_of(left);
    if (kind != sort_class_of(right) || kind == SortClass::kEnd)
      return kind <=> sort_class_of(right);
    if (kind == SortClass::kText && left.text != right.text) return left.text <=> right.text;
    if (left.value < right.value) return std::weak_ordering::less;
    if (left.value > right.value) return std::weak_ordering::greater;
  }
}

}  // namespace assay
