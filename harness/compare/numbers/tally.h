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

  void merge(const Tally& other);
};

}  // namespace assay
