// What becomes of one pair of numbers, and the figures that many such pairs add up to.
#pragma once

#include <cmath>
#include <compare>
#include <complex>
#include <cstdint>

#include "compare/numbers/numbers.h"
#include "model/comparison.h"

namespace assay {

// How much a difference matters; each level includes the one before it.
enum Level : size_t { kDiffers, kUnequal, kRejected, kLevels };

struct Severity {
  enum class Rank { kEqual, kWithin, kBeyond, kNoBound, kNotFinite, kNotANumber };

  Rank rank = Rank::kEqual;
  double amount = 0;  // the distance over the bound or, without one, the relative error

  auto operator<=>(const Severity&) const = default;
};

struct Ruling {
  Level level = kDiffers;
  Severity severity;
  double distance = 0;
  double magnitude = 0;  // of the expected number
  bool integers = false;
  bool needs_integers = false;  // the allowance is not for integers
};

// For two numbers that are written differently, or of which the second is to be negated.
Ruling rule_on(const Token& expected, const Token& actual, const Allowance& allowance);

// By the modulus, of the difference and of the expected value.
Ruling rule_on(std::complex<double> expected, std::complex<double> actual,
               const Allowance& allowance);

struct Tally {
  NumberFigures numbers;
  ErrorProfile profile;
  Severity worst;
  uint64_t refused_integers = 0;

  // On the position-th line or element. True if it is the worst so far.
  bool add(const Ruling& ruling, uint64_t position);

  // The usual case of add(rule_on()), for two floats under a tolerance: they are unequal, well
  // within the bounds, and not the worst so far. Does nothing and is false in any other.
  bool add_if_usual(double expected, double actual, const Bounds& bounds, uint64_t position) {
    const double distance = std::abs(actual - expected);
    const double magnitude = std::abs(expected);
    const double bound = bounds.abs + bounds.rel * magnitude;
    const bool usual = distance > 0 && magnitude > 0 &&
                       distance + rounding_margin(magnitude + distance + bound) < bound &&
                       (worst.rank > Severity::Rank::kWithin || distance / bound < worst.amount);
    if (!usual) return false;
    ++numbers.differing;
    add_error(distance, magnitude, position);
    return true;
  }

  void merge(const Tally& other);

 private:
  void add_error(double distance, double magnitude, uint64_t position) {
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
};

}  // namespace assay
