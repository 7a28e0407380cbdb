#include "compare/slow_numbers.h"

#include <re2/re2.h>

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

namespace assay::slow {
namespace {

using Kind = Token::Kind;
using Fraction = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend,
                                               boost::multiprecision::et_off>;

// What `pattern` matches at the start of `text`.
std::string start_of(const std::string& text, const RE2& pattern) {
  re2::StringPiece match;
  return pattern.Match(text, 0, text.size(), RE2::ANCHOR_START, &match, 1) ? match.as_string() : "";
}

const RE2& long_mark() {
  static const RE2 kMark(
      R"(\xc2[\xa0-\xa9\xab-\xb1\xb4\xb6-\xb8\xbb-\xbf]|\xc3[\x97\xb7]|)"
      R"(\xe2[\x80\x86-\xaf][\x80-\xbf]|\xe3\x80[\x80-\x82]|\xef\xbc[\x80-\x8f\x9a-\x9f]|\x1b\[[\d;]*[mK])",
      RE2::Latin1);
  return kMark;
}

std::string word_at(const std::string& text) {
  static const RE2 kWord(R"((?:[\w\x80-\xff]|\.\d)*)", RE2::Latin1);
  std::string word = start_of(text, kWord);
  re2::StringPiece mark;
  if (long_mark().Match(word, 0, word.size(), RE2::UNANCHORED, &mark, 1))
    word.resize(mark.data() - word.data());
  return word;
}

std::string with_e(std::string literal) {
  static const RE2 kBareExponent(R"((\.\d{4,})([+-]\d{3})$)");
  RE2::Replace(&literal, kBareExponent, R"(\1e\2)");
  std::erase(literal, ' ');
  return literal;
}

Token number_or_word(Kind kind, const std::string& literal, const std::string& rest) {
  static const RE2 kTakesUnit(R"([+-]?\d*\.\d.*)");
  static const RE2 kUnit(R"([A-Za-z\x80-\xff]*)", RE2::Latin1);
  static const RE2 kZero(R"([+-]?([0.]*([eEdD].*)?|0[xX][0.]*[pP].*))");
  static const RE2 kImaginary("[ijIJ]|im");
  std::string plain = with_e(literal);
  if (kind == Kind::kDecimal)
    std::ranges::replace_if(
        plain, [](char c) { return c == 'd' || c == 'D'; }, 'e');
  const double value = std::strtod(plain.c_str(), nullptr);
  const std::string tail = word_at(rest.substr(literal.size()));
  const bool alone = tail.empty() || (kind != Kind::kHex && RE2::FullMatch(tail, kImaginary)) ||
                     (RE2::FullMatch(literal, kTakesUnit) && RE2::FullMatch(tail, kUnit));
  const bool fits = kind == Kind::kInteger ||
                    (std::isfinite(value) && (value != 0 || RE2::FullMatch(plain, kZero)));
  return alone && fits ? Token{kind, literal, 0, value} : Token{Kind::kText, literal + tail};
}

Token first_token(const std::string& rest, bool after_dot) {
  static const RE2 kHex(
      R"([+-]?0[xX](?:[[:xdigit:]]+\.?|\.[[:xdigit:]])[[:xdigit:]]*[pP][+-]?\d+)");
  static const RE2 kRange(R"([+-]?\d+\.\.)");
  static const RE2 kDecimal(
      R"([+-]?(?:(?:\d+\.\d*|\.\d+)(?:[eEdD][+-]?\d+)?|\d+(?:[eE][+-]?|[dD][+-])\d+))");
  static const RE2 kInteger(R"([+-]?\d+)");
  static const RE2 kSpecial(R"((?i)[+-]?(?:infinity|inf|nan))", RE2::Latin1);
  static const RE2 kIndefinite(R"((?i)[+-]?nan\(ind\))", RE2::Latin1);
  static const RE2 kBareExponent(R"([+-]?\d*\.\d{4,}[+-]\d{3})");
  static const RE2 kSpacedSign(R"([+-] +\d)");
  static const RE2 kImaginary("[ijIJ]|im");
  if (after_dot && rest[0] == '.') return {Kind::kText, "."};
  if (const auto text = start_of(rest, kHex); !text.empty())
    return number_or_word(Kind::kHex, text, rest);
  if (const auto text = start_of(rest, kBareExponent);
      !text.empty() && rest[text.size()] != '.' && word_at(rest.substr(text.size())).empty()) {
    return number_or_word(Kind::kDecimal, text, rest);
  }
  if (const auto sign = start_of(rest, kSpacedSign); !sign.empty()) {
    const Token part = first_token(rest.substr(sign.size() - 1), false);
    const std::string text = rest.substr(0, sign.size() - 1) + part.text;
    const size_t unit = text.size() + (rest[text.size()] == ' ' || rest[text.size()] == '*');
    if (part.kind != Kind::kText && RE2::FullMatch(word_at(rest.substr(unit)), kImaginary))
      return {part.kind, text, 0, rest[0] == '-' ? -part.value : part.value};
  }
  if (const auto text = start_of(rest, kDecimal); !text.empty() && start_of(rest, kRange).empty()) {
    return number_or_word(Kind::kDecimal, text, rest);
  }
  if (const auto text = start_of(rest, kInteger); !text.empty())
    return number_or_word(Kind::kInteger, text, rest);
  if (const auto text = start_of(rest, kIndefinite); !text.empty())
    return {Kind::kSpecial, text, 0, NAN};
  static const RE2 kImaginarySpecial("nanj|infj|NaNi|Infi");
  if (RE2::FullMatch(word_at(rest), kImaginarySpecial))
    return {Kind::kSpecial, rest.substr(0, 3), 0, std::strtod(rest.substr(0, 3).c_str(), nullptr)};
  if (const auto text = start_of(rest, kSpecial);
      !text.empty() && (word_at(rest.substr(text.size())).empty() ||
                        (text.size() == 4 && word_at(rest.substr(4)).size() == 1 &&
                         RE2::FullMatch(rest.substr(4, 1), kImaginary)))) {
    return {Kind::kSpecial, text, 0, std::strtod(text.c_str(), nullptr)};
  }
  if (const auto mark = start_of(rest, long_mark()); !mark.empty()) return {Kind::kText, mark};
  return {Kind::kText, word_at(rest).empty() ? rest.substr(0, 1) : word_at(rest)};
}

Fraction power_of_ten(int exponent) {
  const Fraction power(
      boost::multiprecision::pow(boost::multiprecision::cpp_int(10), std::abs(exponent))
          .convert_to<boost::multiprecision::cpp_int>());
  return exponent < 0 ? 1 / power : power;
}

struct Exact {
  explicit Exact(const std::string& literal) {
    static const RE2 kParts(R"(([+-]?)(\d*)\.?(\d*)(?:[eEdD]([+-]?\d+))?)");
    std::string sign;
    std::string whole;
    std::string decimals;
    std::string exponent;
    RE2::FullMatch(with_e(literal), kParts, &sign, &whole, &decimals, &exponent);
    for (const char digit : whole + decimals) value = value * 10 + (digit - '0');
    last_place = (exponent.empty() ? 0 : std::stoi(exponent)) - static_cast<int>(decimals.size());
    if (value != 0) value *= power_of_ten(last_place) * (sign == "-" ? -1 : 1);
    has_decimals = !decimals.empty();
  }
  explicit Exact(double number) : Exact(fmt::to_string(number)) {}

  Fraction value;
  int last_place = 0;
  bool has_decimals = false;
};

// An integer and a float are compared as floats.
Fraction value_beside(const Token& token, const Token& other) {
  const bool mixed = (token.kind == Kind::kInteger) != (other.kind == Kind::kInteger);
  return mixed || token.kind == Kind::kHex ? Exact(token.value).value : Exact(token.text).value;
}

bool within_last_digit(const Token& expected, const Token& actual) {
  if (expected.kind == Kind::kHex || actual.kind == Kind::kHex) return false;
  const Exact a(expected.text);
  const Exact b(actual.text);
  const int place = std::min(a.last_place, b.last_place);
  const bool applies =
      (a.last_place == place && a.has_decimals) || (b.last_place == place && b.has_decimals);
  return applies && abs(a.value - b.value) <= power_of_ten(place);
}

}  // namespace

std::vector<Token> tokens_of(const std::string& line) {
  std::vector<Token> tokens;
  for (size_t at = 0; (at = line.find_first_not_of(" \t\v\f\r", at)) != std::string::npos;) {
    tokens.push_back(first_token(line.substr(at), at > 0 && line[at - 1] == '.'));
    tokens.back().offset = at;
    at += tokens.back().text.size();
  }
  return tokens;
}

double integer_distance(const Token& expected, const Token& actual) {
  return numerator(abs(Exact(expected.text).value - Exact(actual.text).value)).convert_to<double>();
}

bool equal_values(const Token& expected, const Token& actual) {
  if (expected.kind == Kind::kSpecial || actual.kind == Kind::kSpecial) {
    return expected.kind == actual.kind &&
           (expected.value == actual.value ||
            (std::isnan(expected.value) && std::isnan(actual.value)));
  }
  if (expected.kind != actual.kind || expected.kind == Kind::kHex)
    return expected.value == actual.value;
  return Exact(expected.text).value == Exact(actual.text).value;
}

bool within(const Token& expected, const Token& actual, const Bounds& bounds,
            const Policy& policy) {
  const bool integers = expected.kind == Kind::kInteger && actual.kind == Kind::kInteger;
  if (integers && !policy.integers) return false;
  if (!integers && !(std::isfinite(expected.value) && std::isfinite(actual.value))) return false;
  const Fraction left = value_beside(expected, actual);
  const Fraction right = value_beside(actual, expected);
  return abs(right - left) <= Exact(bounds.abs).value + Exact(bounds.rel).value * abs(left) ||
         (policy.last_digit && within_last_digit(expected, actual));
}

}  // namespace assay::slow
