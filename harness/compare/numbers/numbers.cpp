#include "compare/numbers/numbers.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "compare/numbers/decimal.h"

namespace assay {
namespace {

bool is_decimal(const Token& token) {
  return !token.text.empty() && token.text.find_first_of("xX") == std::string_view::npos;
}

}  // namespace

bool NumberPair::both_integers() const {
  return expected_.kind == Token::Kind::kInteger && actual_.kind == Token::Kind::kInteger;
}

bool NumberPair::both_finite() const {
  return std::isfinite(expected_.value) && std::isfinite(actual_.value);
}

// An integer beside a float counts as the float that it rounds to.
std::string NumberPair::decimal_of(const Token& token) const {
  const bool as_written = expected_.kind == actual_.kind && is_decimal(token);
  return as_written ? std::string(token.text) : fmt::to_string(token.value);
}

bool NumberPair::has_equal_values() const {
  if (expected_.value != actual_.value)
    return std::isnan(expected_.value) && std::isnan(actual_.value);
  if (!both_finite() && !both_integers()) return expected_.kind == actual_.kind;
  // A double tells apart any two literals of up to 15 digits.
  const bool short_enough = std::max(expected_.text.size(), actual_.text.size()) <= DBL_DIG &&
                            std::fpclassify(expected_.value) != FP_SUBNORMAL;
  if (short_enough || !is_decimal(expected_) || !is_decimal(actual_)) return true;
  return exactly_equal(decimal_of(expected_), decimal_of(actual_));
}

bool NumberPair::is_within(const Allowance& allowance) const {
  const Bounds& bounds = allowance.bounds;
  if (both_integers() ? !allowance.integers : !both_finite()) return false;
  const double distance = std::abs(actual_.value - expected_.value);
  const double bound = bounds.abs + bounds.rel * std::abs(expected_.value);
  const double margin = rounding_margin(std::abs(expected_.value) + distance + bound);
  if (distance + margin < bound) return true;
  if (allowance.last_digit && is_within_last_digit()) return true;
  if (distance - margin > bound) return false;
  return exactly_within(decimal_of(expected_), decimal_of(actual_), bounds);
}

bool NumberPair::is_within_last_digit() const {
  if (!is_decimal(expected_) || !is_decimal(actual_)) return false;
  const auto place = finer_last_place(expected_.text, actual_.text);
  if (!place) return false;
  // The distance is a whole number of units, so doubles can decide wherever they tell one from two.
  const double unit = std::pow(10.0, static_cast<double>(*place));
  const double margin = rounding_margin(std::abs(expected_.value) + std::abs(actual_.value));
  if (margin < unit / 4) return std::abs(actual_.value - expected_.value) < 1.5 * unit;
  return exactly_within_one_unit(expected_.text, actual_.text, *place);
}

double NumberPair::last_digit_unit() const {
  if (!is_decimal(expected_) || !is_decimal(actual_)) return 0;
  const auto place = finer_last_place(expected_.text, actual_.text);
  return place ? std::pow(10.0, static_cast<double>(*place)) : 0;
}

double NumberPair::distance() const {
  double distance = std::abs(actual_.value - expected_.value);
  if (both_integers() && std::max(std::abs(expected_.value), std::abs(actual_.value)) >= 0x1p53) {
    distance = exact_distance(decimal_of(expected_), decimal_of(actual_)).value_or(distance);
  }
  return std::min(distance, DBL_MAX);
}

}  // namespace assay
