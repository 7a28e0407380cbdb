#include "compare/numbers/decimal_comma.h"

#include <algorithm>

#include "base/text.h"

namespace assay {
namespace {

size_t leading_digits(std::string_view text) {
  return static_cast<size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
}

bool is_zero_before_decimals(std::string_view line, const Token& token) {
  if (token.kind != Token::Kind::kInteger || token.value != 0) return false;
  std::string_view rest = line.substr(token.text.data() + token.text.size() - line.data());
  if (rest.size() < 2 || rest[0] != ',' || !is_digit(rest[1])) return false;
  rest.remove_prefix(1 + leading_digits(rest.substr(1)));
  return rest.size() < 2 || rest[0] != '.' || !is_digit(rest[1]);
}

bool could_be_decimals(std::string_view line, const Token& token) {
  const auto at = static_cast<size_t>(token.text.data() - line.data());
  return at >= 2 && line[at - 1] == ',' && is_digit(line[at - 2]) && is_digit(token.text[0]) &&
         token.text.find_first_of(".xX") == std::string_view::npos;
}

bool has_leading_zero(const Token& token) { return token.text.size() > 1 && token.text[0] == '0'; }

}  // namespace

bool differ_as_comma_decimals(std::string_view expected_line, const Token& expected,
                              std::string_view actual_line, const Token& actual) {
  if (is_zero_before_decimals(expected_line, expected) &&
      is_zero_before_decimals(actual_line, actual)) {
    return expected.text.starts_with('-') != actual.text.starts_with('-');
  }
  if (!could_be_decimals(expected_line, expected) || !could_be_decimals(actual_line, actual))
    return false;
  const size_t digits = leading_digits(expected.text);
  const bool same_shape = digits == leading_digits(actual.text) &&
                          expected.text.substr(digits) == actual.text.substr(digits);
  return !same_shape &&
         (has_leading_zero(expected) || has_leading_zero(actual) || expected.value == actual.value);
}

}  // namespace assay
