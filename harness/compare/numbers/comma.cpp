#include "compare/numbers/comma.h"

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

bool is_grouped(std::string_view whole, char mark) {
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole[0] == '0') return false;
  for (size_t i = 0; i < whole.size(); ++i) {
    if ((whole.size() - i) % 4 == 0 ? whole[i] != mark : !is_digit(whole[i])) return false;
  }
  return true;
}

Comma comma_in(std::string_view text) {
  const size_t comma = text.find(',');
  if (comma == std::string_view::npos ||
      text.find_first_not_of("0123456789+-.,eE") != std::string_view::npos)
    return Comma::kNone;
  const size_t point = text.find('.');
  const bool is_only_comma = comma == text.rfind(',');
  const auto if_a_number = [&](Comma meaning) {
    return as_one_number(with_decimal_point(text, meaning)).is_number() ? meaning : Comma::kNone;
  };
  if (is_grouped(text.substr(0, point), ',')) {
    if (is_only_comma && point == std::string_view::npos) return Comma::kEither;
    return text.rfind(',') < point ? if_a_number(Comma::kGroups) : Comma::kNone;
  }
  const bool points_are_groups =
      point == std::string_view::npos ||
      (text.rfind('.') < comma && is_grouped(text.substr(0, comma), '.'));
  if (!is_only_comma || !points_are_groups || !is_digit(text.back())) return Comma::kNone;
  return if_a_number(Comma::kDecimal);
}

std::string with_decimal_point(std::string_view number, Comma comma) {
  std::string plain(number);
  if (comma == Comma::kNone) return plain;
  std::erase(plain, comma == Comma::kDecimal ? '.' : ',');
  std::ranges::replace(plain, ',', '.');
  return plain;
}

std::string_view leading_comma_number(std::string_view text) {
  const auto digit_at = [&](size_t at) { return at < text.size() && is_digit(text[at]); };
  const auto past_sign = [&](size_t at) {
    return at + (at < text.size() && (text[at] == '-' || text[at] == '+'));
  };
  size_t end = past_sign(0);
  while (digit_at(end) || (digit_at(end + 1) && (text[end] == ',' || text[end] == '.'))) ++end;
  if (end < text.size() && (text[end] | 0x20) == 'e' && digit_at(past_sign(end + 1)))
    end = past_sign(end + 1) + leading_digits(text.substr(past_sign(end + 1)));
  return comma_in(text.substr(0, end)) == Comma::kNone ? "" : text.substr(0, end);
}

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
