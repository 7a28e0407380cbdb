// The numbers of one output, one at a time and in constant memory, whatever its format. Outputs of
// one structure give their numbers in one order, so several runs can be read in step.
#pragma once

#include <cmath>
#include <memory>
#include <optional>

#include "compare/bounds_finder.h"

namespace assay {

// All of it is valid until the next one is read.
struct OutputNumber {
  Token token;  // from an array, a float has no text
  double imaginary = 0;
  const Field* field = nullptr;  // null outside the tables of a log
  uint64_t index = 0;            // in the field
  std::optional<size_t> entry;   // of the policy's `fields`
  bool is_fill = false;          // it stands for a missing value

  double magnitude() const { return std::hypot(token.value, imaginary); }
};

class NumberReader {
 public:
  virtual ~NumberReader() = default;

  // Null at the end. Throws BadOutput if the output is past a limit or not in its format.
  virtual const OutputNumber* next() = 0;
};

// Those that the steps leave. `finder` is kept at the number that was read last, so that it can
// give its allowance.
std::unique_ptr<NumberReader> read_numbers(ByteSource& source, const Reading& reading,
                                           BoundsFinder& finder);

}  // namespace assay
