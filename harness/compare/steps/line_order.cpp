#include "compare/steps/line_order.h"

#include <algorithm>
#include <cmath>
#include <compare>
#include <map>

#include "compare/numbers/token.h"
#include "compare/steps/mask_mark.h"
#include "compare/steps/scan.h"

namespace assay {
namespace {

enum class SortClass { kEnd, kNumber, kNan, kText };

SortClass sort_class_of(const Token& token) {
  if (token.kind == Token::Kind::kEnd) return SortClass::kEnd;
  if (!token.is_number()) return SortClass::kText;
  return std::isnan(token.value) ? SortClass::kNan : SortClass::kNumber;
}

std::weak_ordering order_by_value(std::string_view a, std::string_view b) {
  size_t in_a = token_boundary_before(a, common_prefix_size(a, b));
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

}  // namespace

bool sorts_before(std::string_view a, std::string_view b) {
  const auto order = order_by_value(a, b);
  return std::is_neq(order) ? std::is_lt(order) : a < b;
}

void sort_lines(NumberedLines& lines) {
  std::ranges::sort(lines, [](const auto& a, const auto& b) {
    const auto order = order_by_value(a.first, b.first);
    return std::is_neq(order) ? std::is_lt(order) : a < b;
  });
}

void sort_by_key(NumberedLines& lines, const Pattern& pattern) {
  std::map<std::string, NumberedLines, decltype(&sorts_before)> by_key(sorts_before);
  for (const auto& line : lines) {
    const ReadableLine readable(line.first);
    std::vector<Span> groups = pattern.captures(readable.text());
    groups.resize(std::min(groups.size(), static_cast<size_t>(pattern.group_count())));
    std::string key;
    for (const Span& group : groups) key += readable.to_stored(group.of(readable.text())) + '\t';
    by_key[key].push_back(line);
  }
  lines.clear();
  for (const auto& [key, own] : by_key) lines.insert(lines.end(), own.begin(), own.end());
}

}  // namespace assay
