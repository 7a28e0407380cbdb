// Judges one pair of numbers that are written differently, in a log or in an array.
#pragma once

#include <cstdint>

#include "compare/numbers/token.h"
#include "model/comparison.h"

namespace assay {

struct Tally {
  NumberFigures numbers;
  ErrorProfile profile;

  void merge(const Tally& other) {
    numbers.merge(other.numbers);
    profile.merge(other.profile);
  }
};

// A token from an array has no text, unless it is an integer too long for a double.
class NumberPair {
 public:
  NumberPair(const Token& expected, const Token& actual) : expected_(expected), actual_(actual) {}

  bool has_equal_values() const;

  // For a pair of unequal values, under a tolerance. `bounds` stand in for the policy's own.
  bool is_within(const Bounds& bounds, const Policy& policy) const;

  // For a pair of unequal values, on the position-th line or element.
  void add_error(Tally& tally, uint64_t position) const;

 private:
  bool both_integers() const;
  bool both_finite() const;
  bool is_within_last_digit() const;
  std::string decimal_of(const Token& token) const;

  const Token& expected_;
  const Token& actual_;
};

}  // namespace assay
