// The number grammar as patterns, and the bounds in exact fractions.
#pragma once

#include <string>
#include <vector>

#include "model/policy.h"

namespace assay::slow {

struct Token {
  enum class Kind { kText, kInteger, kDecimal, kHex, kSpecial };

  Kind kind = Kind::kText;
  std::string text;
  size_t offset = 0;
  double value = 0;
};

std::vector<Token> tokens_of(const std::string& line);

double integer_distance(const Token& expected, const Token& actual);
bool equal_values(const Token& expected, const Token& actual);

// For a pair of unequal values.
bool within(const Token& expected, const Token& actual, const Bounds& bounds, const Policy& policy);

}  // namespace assay::slow
