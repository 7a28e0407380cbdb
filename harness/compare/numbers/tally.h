// What becomes of one pair of numbers, and the figures that many such pairs add up to.
#pragma once

#include <cmath>
#include <compare>
#include <complex>
#include <cstdint>

#include "compare/numbers/numbers.h"
#include "model/comparison.h"

namespace assay {

// How much a difference matters. Each level includes those after it: a rejected pair also counts as
// differing.
//
//   kDiffers   written differently, such as 1.0 and 1.00
//   kUnequal   unequal in value
//   kRejected  not accepted by the policy
enum Level : size_t { kDiffers, kUnequal, kRejected, kLevels };

// Orders pairs of numbers, so that a report can show the worst. The ranks are: equal values; within
// the bound; beyond it; unequal where the bound is zero; unequal with a NaN or an infinity; and a
// difference that is not between two numbers.
struct Severity {
  enum class Rank { kEqual, kWithin, kBeyond, kNoBound, kNotFinite, kNotANumber };

  Rank rank = Rank::kEqual;
  double amount = 0;  // the distance over the bound or, without one, the relative error

  auto operator<=>(const Severity&) const = default;
};

// The result of holding one pair of numbers against its allowance.
struct Ruling {
  Level level = kDiffers;
  Severity severity;
  double distance = 0;
  double magnitude = 0;         // of the expected number
  bool integers = false;        // both numbers are integers
  bool needs_integers = false;  // they are, and the allowance lacks `integers: true`
};

// Judges two numbers that are written differently, or of which the actual one is to be negated.
Ruling rule_on(const Token& expected, const Token& actual, const Allowance& allowance);

// Judges two complex numbers: the modulus of their difference is held against that of the expected
// value.
Ruling rule_on(std::complex<double> expected, std::complex<double> actual,
               const Allowance& allowance);

struct Tally {
  NumberFigures numbers;
  ErrorProfile profile;
  Severity worst;
  uint64_t refused_integers = 0;

  // Adds a pair from the line or element at `position`. True if it is the worst so far.
  bool add(const Ruling& ruling, uint64_t position);

  void merge(const Tally& other);
};

}  // namespace assay
