#include "compare/numbers/tally.h"

#include <algorithm>
#include <string>

namespace assay {
namespace {

using Rank = Severity::Rank;

Severity severity_of(const Ruling& ruling, double bound) {
  const double ratio = bound > 0 ? std::min(ruling.distance / bound, DBL_MAX) : 1;
  if (ruling.level != kRejected) return {Rank::kWithin, std::min(ratio, 1.0)};
  if (bound > 0) return {Rank::kBeyond, ratio};
  return {Rank::kNoBound, ruling.distance / (ruling.magnitude > 0 ? ruling.magnitude : 1)};
}

Ruling rule_on_pair(const Token& expected, const Token& actual, const Allowance& allowance) {
  const NumberPair pair(expected, actual);
  if (pair.has_equal_values()) return {allowance.tolerant ? kDiffers : kRejected};
  Ruling ruling = {.level = allowance.tolerant && pair.is_within(allowance) ? kUnequal : kRejected,
                   .severity = {Rank::kNotFinite},
                   .integers = pair.both_integers(),
                   .needs_integers = pair.both_integers() && !allowance.integers};
  if (!pair.both_finite()) return ruling;
  ruling.distance = pair.distance();
  ruling.magnitude = std::abs(expected.value);
  double bound = allowance.bounds.abs + allowance.bounds.rel * ruling.magnitude;
  if (allowance.last_digit && ruling.level == kRejected)
    bound = std::max(bound, pair.last_digit_unit());
  ruling.severity = severity_of(ruling, allowance.tolerant && !ruling.needs_integers ? bound : 0);
  return ruling;
}

void add_error(double distance, double magnitude, uint64_t position, NumberFigures& numbers,
               ErrorProfile& profile) {
  ++numbers.unequal;
  numbers.max_abs = std::max(numbers.max_abs, distance);
  numbers.largest = std::max(numbers.largest, magnitude);
  if (magnitude == 0) {
    ++numbers.zero_expected;
    return;
  }
  const double relative = std::min(distance / magnitude, DBL_MAX);
  numbers.raise_rel(relative, magnitude);
  profile.add(position, relative);
}

}  // namespace

Ruling rule_on(const Token& expected, const Token& actual, const Allowance& allowance) {
  if (!allowance.negated) [[likely]]
    return rule_on_pair(expected, actual, allowance);
  std::string text(actual.text);
  const bool was_negative = text.starts_with('-');
  if (was_negative || text.starts_with('+')) text.erase(0, 1);
  if (!was_negative && !text.empty()) text.insert(0, "-");
  return rule_on_pair(expected, {actual.kind, text, -actual.value}, allowance);
}

Ruling rule_on(std::complex<double> expected, std::complex<double> actual,
               const Allowance& allowance) {
  if (allowance.negated) actual = -actual;
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  if (same(expected.real(), actual.real()) && same(expected.imag(), actual.imag()))
    return {allowance.tolerant ? kDiffers : kRejected};
  Ruling ruling = {.level = kRejected, .severity = {Rank::kNotFinite}};
  if (!std::isfinite(std::abs(expected)) || !std::isfinite(std::abs(actual))) return ruling;
  ruling.magnitude = std::abs(expected);
  const double distance = std::abs(actual - expected);
  ruling.distance = std::min(distance, DBL_MAX);
  const double bound =
      allowance.tolerant ? allowance.bounds.abs + allowance.bounds.rel * ruling.magnitude : 0;
  if (distance <= bound) ruling.level = kUnequal;
  ruling.severity = severity_of(ruling, bound);
  return ruling;
}

bool Tally::add(const Ruling& ruling, uint64_t position) {
  ++numbers.differing;
  numbers.failing += ruling.level == kRejected;
  if (ruling.severity.rank == Rank::kEqual) return false;
  numbers.integer_pairs += ruling.integers;
  refused_integers += ruling.needs_integers;
  if (ruling.severity.rank == Rank::kNotFinite) {
    ++numbers.unequal;
    ++numbers.non_finite;
  } else {
    add_error(ruling.distance, ruling.magnitude, position, numbers, profile);
    if (ruling.level == kRejected)
      numbers.max_failing_abs = std::max(numbers.max_failing_abs, ruling.distance);
  }
  if (ruling.severity <= worst) return false;
  worst = ruling.severity;
  return true;
}

void Tally::merge(const Tally& other) {
  numbers.merge(other.numbers);
  profile.merge(other.profile);
  worst = std::max(worst, other.worst);
  refused_integers += other.refused_integers;
}

}  // namespace assay
