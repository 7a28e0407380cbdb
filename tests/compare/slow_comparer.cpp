#include "compare/slow_comparer.h"

#include <re2/re2.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <iterator>
#include <sstream>

#include "compare/slow_normalizer.h"
#include "compare/slow_numbers.h"

namespace assay::slow {
namespace {

struct Remark {
  Difference kind;
  DifferencePlace where;
  bool unequal = false;
  bool rejected = true;
};

uint64_t words_in(const std::vector<Line>& lines) {
  uint64_t count = 0;
  for (const Line& line : lines) {
    std::istringstream words(line.text);
    count += std::distance(std::istream_iterator<std::string>(words), {});
  }
  return count;
}

uint64_t numbers_in(const std::vector<Line>& lines) {
  uint64_t count = 0;
  for (const Line& line : lines) {
    for (const Token& token : tokens_of(line.text)) count += token.kind != Token::Kind::kText;
  }
  return count;
}

bool differ_by_comma(const std::string& left_line, const Token& left, const std::string& right_line,
                     const Token& right) {
  const auto is_zero_before_decimals = [](const std::string& line, const Token& token) {
    static const RE2 kZero(R"(^[+-]?0+,\d+($|[^.\d]|\.$|\.\D))", RE2::Latin1);
    return RE2::PartialMatch(line.substr(token.offset), kZero);
  };
  if (is_zero_before_decimals(left_line, left) && is_zero_before_decimals(right_line, right))
    return (left.text[0] == '-') != (right.text[0] == '-');
  const auto shape_of = [](const std::string& line, const Token& token) {
    static const RE2 kComma(R"(\d,$)", RE2::Latin1);
    static const RE2 kDecimals(R"((\d+)([eEdD].*)?)");
    std::string digits;
    std::string exponent;
    const bool fits = RE2::PartialMatch(line.substr(0, token.offset), kComma) &&
                      RE2::FullMatch(token.text, kDecimals, &digits, &exponent);
    return fits ? std::string(digits.size(), '#') + exponent : "";
  };
  const std::string one = shape_of(left_line, left);
  const std::string other = shape_of(right_line, right);
  const auto has_zero = [](const Token& token) {
    return token.text[0] == '0' && token.text != "0";
  };
  return !one.empty() && !other.empty() && one != other &&
         (has_zero(left) || has_zero(right) || left.value == right.value);
}

DifferencePlace place_in(const Line& expected, const Line& actual, size_t offset) {
  uint64_t column = 1;
  size_t passed = 0;
  for (const std::string& character : characters(expected.text)) {
    column += (passed += character.size()) <= offset;
  }
  return {.expected_line = expected.number, .actual_line = actual.number, .column = column};
}

void add_figures(const Token& expected, const Token& actual, NumberFigures& figures) {
  const bool integers = expected.kind == Token::Kind::kInteger && actual.kind == expected.kind;
  ++figures.unequal;
  figures.integer_pairs += integers;
  if (!std::isfinite(expected.value) || !std::isfinite(actual.value)) {
    ++figures.non_finite;
    return;
  }
  const double distance = std::min(
      integers ? integer_distance(expected, actual) : std::abs(actual.value - expected.value),
      DBL_MAX);
  figures.max_abs = std::max(figures.max_abs, distance);
  figures.zero_expected += expected.value == 0;
  if (expected.value == 0) return;
  figures.max_rel = std::clamp(distance / std::abs(expected.value), figures.max_rel, DBL_MAX);
}

Bounds bounds_on(const std::string& line, const Policy& policy) {
  for (const LineBounds& entry : policy.lines) {
    if (matches(entry.match, line)) return entry.bounds;
  }
  return policy.bounds;
}

std::vector<Remark> remarks_on(const Line& expected, const Line& actual, const Policy& policy,
                               NumberFigures& figures) {
  if (expected.text == actual.text) return {};
  const size_t same = std::ranges::mismatch(expected.text, actual.text).in1 - expected.text.begin();
  if (std::ranges::count(expected.text + actual.text, '\0') > 0)
    return {{Difference::kText, place_in(expected, actual, same)}};
  const bool tolerant = policy.kind == PolicyKind::kTolerance;
  const std::vector<Token> left = tokens_of(expected.text);
  const std::vector<Token> right = tokens_of(actual.text);
  std::vector<Remark> remarks;
  for (size_t i = 0; i < std::max(left.size(), right.size()); ++i) {
    const bool paired = i < left.size() && i < right.size();
    if (paired && left[i].text == right[i].text) continue;
    const size_t offset = i < left.size() ? left[i].offset : expected.text.size();
    Remark& remark =
        remarks.emplace_back(Remark{Difference::kText, place_in(expected, actual, offset)});
    if (!paired || left[i].kind == Token::Kind::kText || right[i].kind == Token::Kind::kText)
      continue;
    if (differ_by_comma(expected.text, left[i], actual.text, right[i])) continue;
    remark.kind = Difference::kNumeric;
    remark.unequal = !equal_values(left[i], right[i]);
    remark.rejected =
        !tolerant ||
        (remark.unequal && !within(left[i], right[i], bounds_on(expected.text, policy), policy));
    ++figures.differing;
    figures.failing += remark.rejected;
    if (remark.unequal) add_figures(left[i], right[i], figures);
  }
  if (!remarks.empty()) return remarks;
  return {{Difference::kSpacing, place_in(expected, actual, same), false, !tolerant}};
}

Remark remark_on_bytes(const std::string& expected, const std::string& actual,
                       const Policy& policy) {
  std::vector<std::string> left = raw_lines(expected);
  std::vector<std::string> right = raw_lines(actual);
  size_t same = std::ranges::mismatch(left, right).in1 - left.begin();
  if (byte_order_mark(expected) != byte_order_mark(actual)) {
    same = 0;
    left.resize(expected.size());
    right.resize(actual.size());
  }
  Remark remark = {.kind = Difference::kNonSemantic, .rejected = policy.kind == PolicyKind::kExact};
  uint64_t number = 1;
  for (size_t i = 0; i < same; ++i) number += lines_in(left[i]).size();
  if (same < left.size()) remark.where.expected_line = number;
  if (same < right.size()) remark.where.actual_line = number;
  return remark;
}

bool exceeds(const DifferingLimit& limit, uint64_t unequal, uint64_t tokens) {
  const auto count = static_cast<double>(unequal);
  return limit.percent ? count * 100 > limit.amount * static_cast<double>(tokens)
                       : count > limit.amount;
}

}  // namespace

Comparison compare(const std::string& expected, const std::string& actual, const Reading& reading,
                   const Policy& policy) {
  Comparison result;
  if (expected == actual) return result;
  const std::vector<Line> left = normalize(expected, reading).lines;
  const std::vector<Line> right = normalize(actual, reading).lines;

  std::vector<Remark> remarks = {remark_on_bytes(expected, actual, policy)};
  const size_t paired = std::min(left.size(), right.size());
  for (size_t i = 0; i < paired; ++i) {
    std::ranges::copy(remarks_on(left[i], right[i], policy, result.numbers),
                      std::back_inserter(remarks));
  }
  if (left.size() > paired)
    remarks.push_back(
        {Difference::kStructure, {.expected_line = left[paired].number, .column = 1}});
  if (right.size() > paired)
    remarks.push_back({Difference::kStructure, {.actual_line = right[paired].number, .column = 1}});

  result.difference = std::ranges::max(remarks, {}, &Remark::kind).kind;
  if (remarks.size() > 1) result.tokens = {words_in(left), words_in(right)};
  auto first = std::ranges::find_if(remarks, &Remark::rejected);
  if (policy.max_differing &&
      exceeds(*policy.max_differing, result.numbers.unequal, numbers_in(left))) {
    result.numbers.failing = result.numbers.unequal;
    if (first == remarks.end()) first = std::ranges::find_if(remarks, &Remark::unequal);
  }
  result.agree = first == remarks.end();
  if (result.agree) first = remarks.begin() + 1;
  if (first != remarks.end()) result.first = first->where;
  return result;
}

}  // namespace assay::slow
