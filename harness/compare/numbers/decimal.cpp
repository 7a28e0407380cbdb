#include "compare/numbers/decimal.h"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>

#include "base/text.h"

namespace assay {
namespace {

using BigInteger = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                 boost::multiprecision::et_off>;

// A literal taken apart: -12.50e3 has the mantissa "12.50" and its last place at 10^1.
struct DecimalLiteral {
  bool negative = false;
  std::string_view mantissa;
  int64_t decimals = 0;
  int64_t last_place = 0;

  explicit DecimalLiteral(std::string_view text) : negative(text.starts_with('-')) {
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    text = trim(text);
    const auto letter = std::ranges::find_if(text, [](char c) { return !is_digit(c) && c != '.'; });
    mantissa = {text.begin(), letter};
    const size_t point = mantissa.find('.');
    if (point != std::string_view::npos)
      decimals = static_cast<int64_t>(mantissa.size() - point - 1);
    constexpr int64_t kBeyondAnyLine = 1'000'000'000'000;
    int64_t exponent = 0;
    const std::string_view tail(letter, text.end());
    for (const char c : tail) {
      if (is_digit(c)) exponent = std::min(exponent * 10 + (c - '0'), kBeyondAnyLine);
    }
    last_place = (contains(tail, "-") ? -exponent : exponent) - decimals;
  }
};

// digits * 10^exponent, with no zeros at either end of the digits, so that equal values are equal.
struct CanonicalDecimal {
  bool negative = false;
  std::string digits;
  int64_t exponent = 0;

  explicit CanonicalDecimal(std::string_view text) {
    const DecimalLiteral written(text);
    std::ranges::copy_if(written.mantissa, std::back_inserter(digits), is_digit);
    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.empty()) return;
    const size_t kept = digits.find_last_not_of('0') + 1;
    negative = written.negative;
    exponent = written.last_place + static_cast<int64_t>(digits.size() - kept);
    digits.resize(kept);
  }

  bool operator==(const CanonicalDecimal&) const = default;

  // Whether the number is short enough for exact arithmetic, which takes quadratic time. Longer
  // numbers agree only if they are equal.
  bool is_workable() const {
    constexpr int64_t kMostDigits = 5000;
    return static_cast<int64_t>(digits.size()) + std::abs(exponent) <= kMostDigits;
  }

  BigInteger integer() const {
    if (digits.empty()) return 0;
    return negative ? -BigInteger(digits) : BigInteger(digits);
  }
};

bool canonically_within(const CanonicalDecimal& expected, const CanonicalDecimal& actual,
                        const CanonicalDecimal& abs, const CanonicalDecimal& rel) {
  if (!expected.is_workable() || !actual.is_workable() || !abs.is_workable())
    return expected == actual;
  const int64_t product_exponent = rel.exponent + expected.exponent;
  const int64_t least =
      std::min({expected.exponent, actual.exponent, abs.exponent, product_exponent});
  const auto scaled = [&](const BigInteger& integer, int64_t exponent) {
    return integer *
           boost::multiprecision::pow(BigInteger(10), static_cast<unsigned>(exponent - least));
  };
  const BigInteger distance = boost::multiprecision::abs(
      scaled(actual.integer(), actual.exponent) - scaled(expected.integer(), expected.exponent));
  const BigInteger relative = rel.integer() * boost::multiprecision::abs(expected.integer());
  return distance <= scaled(abs.integer(), abs.exponent) + scaled(relative, product_exponent);
}

}  // namespace

bool exactly_within(std::string_view expected, std::string_view actual, const Bounds& bounds) {
  return canonically_within(CanonicalDecimal(expected), CanonicalDecimal(actual),
                            CanonicalDecimal(fmt::to_string(bounds.abs)),
                            CanonicalDecimal(fmt::to_string(bounds.rel)));
}

bool exactly_equal(std::string_view a, std::string_view b) {
  return CanonicalDecimal(a) == CanonicalDecimal(b);
}

std::optional<double> exact_distance(std::string_view a, std::string_view b) {
  const CanonicalDecimal first(a);
  const CanonicalDecimal second(b);
  if (!first.is_workable() || !second.is_workable()) return std::nullopt;
  const auto whole = [](const CanonicalDecimal& number) {
    return number.integer() *
           boost::multiprecision::pow(BigInteger(10), static_cast<unsigned>(number.exponent));
  };
  return boost::multiprecision::abs(whole(first) - whole(second)).convert_to<double>();
}

int64_t last_place_of(std::string_view text) { return DecimalLiteral(text).last_place; }

std::optional<int64_t> finer_last_place(std::string_view a, std::string_view b) {
  const DecimalLiteral first(a);
  const DecimalLiteral second(b);
  const int64_t place = std::min(first.last_place, second.last_place);
  const auto gives_it = [&](const DecimalLiteral& side) {
    return side.last_place == place && side.decimals > 0;
  };
  return gives_it(first) || gives_it(second) ? std::optional(place) : std::nullopt;
}

bool exactly_within_one_unit(std::string_view a, std::string_view b, int64_t place) {
  return canonically_within(CanonicalDecimal(a), CanonicalDecimal(b),
                            CanonicalDecimal(fmt::format("1e{}", place)), CanonicalDecimal("0"));
}

}  // namespace assay
