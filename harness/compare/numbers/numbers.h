// Judges one pair of numbers that are written differently, in a log or in an array.
#pragma once

#include <cfloat>
#include <string>

#include "compare/numbers/token.h"
#include "model/policy.h"

namespace assay {

// What one number may be off by.
struct Allowance {
  bool tolerant = false;  // or else it must be written alike
  Bounds bounds;
  bool last_digit = false;
  bool integers = false;
  bool negated = false;      // the actual number counts with the other sign
  bool is_measured = false;  // the policy `rounding` has a bound of its own for it
};

// More than reading and subtracting numbers of this size can be off by.
inline double rounding_margin(double size) { return 4 * DBL_EPSILON * size + DBL_MIN; }

// A token from an array has no text, unless it is an integer too long for a double.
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
