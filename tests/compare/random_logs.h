// Pairs of logs that are nearly alike, and rules for them. Call these inside a RapidCheck property.
#pragma once

#include <string>

#include "compare/options.h"

namespace assay::testing {

struct LogPair {
  std::string expected;
  std::string actual;
};

// From 0 to count - 1. A failure shrinks towards 0.
size_t random_below(size_t count);

LogPair random_logs();

// Pieces of numbers and words, with nothing between them.
std::string random_jumble();

// One of the many ways to write a few values that are close to each other and to the bounds.
std::string random_number();

Reading random_reading();
Policy random_policy();

}  // namespace assay::testing
