// This folder says what a number is and whether two numbers agree. token.h reads numbers, this file
// holds one pair against its bounds, and tally.h adds up the results. plain_number.h and
// usual_floats.h are fast paths that give the same answers.
#pragma once

#include <cfloat>
#include <string>

#include "compare/numbers/token.h"
#include "model/policy.h"

namespace assay {

// What one number may be off by.
struct Allowance {
  bool tolerant = false;  // if not, the numbers must be written alike
  Bounds bounds;
  bool last_digit = false;
  bool integers = false;
  bool negated = false;      // the actual number counts with the other sign
  bool is_measured = false;  // the policy `rounding` has a bound of its own for it
};

// Programs print 1e30 or DBL_MAX for "no limit" and "no value". Such a number says nothing about
// the size of an output's results.
inline constexpr double kSmallestSentinel = 1e20;

// An upper limit on the error of reading and subtracting doubles of this size. A pair that is
// closer than this to its bound is decided in exact decimal arithmetic.
inline double rounding_margin(double size) { return 4 * DBL_EPSILON * size + DBL_MIN; }

// Two numbers that are written differently, in a log or in an array. A float from an array has no
// text.
class NumberPair {
 public:
  NumberPair(const Token& expected, const Token& actual) : expected_(expected), actual_(actual) {}

  bool both_integers() const;
  bool has_equal_values() const;

  bool both_finite() const;

  // These are for a pair of unequal values.
  bool is_within(const Allowance& allowance) const;
  double distance() const;
  double last_digit_unit() const;  // 0 if there is none

 private:
  bool is_within_last_digit() const;
  std::string decimal_of(const Token& token) const;

  const Token& expected_;
  const Token& actual_;
};

}  // namespace assay
