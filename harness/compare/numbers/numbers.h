// Judges one pair of numbers that are written differently, in a log or in an array.
#pragma once

#include <cstdint>

#include "compare/numbers/token.h"
#include "model/comparison.h"

namespace assay {

struct Tally {
  NumberFigures numbers;
  ErrorProfile profile;
  uint64_t refused_integers = 0;  // pairs to which the bounds did not apply
  uint64_t binary_lines = 0;      // that differ, and hold a NUL

  void merge(const Tally& other) {
    numbers.merge(other.numbers);
    profile.merge(other.profile);
    refused_integers += other.refused_integers;
    binary_lines += other.binary_lines;
  }
};

// A token from an array has no text, unless it is an integer too long for a double.
class NumberPair {
 public:
  NumberPair(const Token& expected, const Token& actual) : expected_(expected), actual_(actual) {}

  bool both_integers() const;
  bool has_equal_values() const;

  // For a pair of unequal values, under a tolerance. `bounds` stand in for the policy's own.
  bool is_within(const Bounds& bounds, const Policy& policy) const;

  // For a pair of unequal values, on the position-th line or element.
  void add_error(Tally& tally, uint64_t position) const;

 private:
  bool both_finite() const;
  bool is_within_last_digit() const;
  std::string decimal_of(const Token& token) const;

  const Token& expected_;
  const Token& actual_;
};

}  // namespace assay
