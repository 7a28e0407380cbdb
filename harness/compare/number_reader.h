// The numbers of one output, one at a time and in constant memory, whatever its format. Outputs of
// one structure give their numbers in one order, so several runs can be read in step.
#pragma once

#include <cmath>
#include <compare>
#include <memory>
#include <optional>

#include "compare/bounds_finder.h"

namespace assay {

// Where a number stands. Numbers are read in this order.
struct NumberPlace {
  std::string_view section;  // the section's key
  uint64_t row = 0;          // in a log, the place of the line among those that the steps leave
  std::string_view column;   // in a table, the `group` of the column's field
  uint64_t nth = 0;          // in a log, among the numbers of the line

  auto operator<=>(const NumberPlace&) const = default;
};

// One number of an output. Its views and pointers are valid until the next number is read.
struct OutputNumber {
  Token token;  // from an array, a float has no text
  double imaginary = 0;
  const Field* field = nullptr;  // null outside the tables of a log
  uint64_t index = 0;            // in the field
  std::optional<size_t> entry;   // of the policy's `fields`
  bool is_fill = false;          // it stands for a missing value
  bool is_in_doubt = false;      // it may belong to another field, or be no float at all
  bool is_complex = false;
  int precision = 0;  // the bits of the significand, for a float from an array
  NumberPlace place;
  std::string_view line;  // of a log, as the steps leave it; empty in other formats

  double magnitude() const { return std::hypot(token.value, imaginary); }
};

class NumberReader {
 public:
  virtual ~NumberReader() = default;

  // Null at the end. Throws BadOutput if the output is past a limit or not in its format.
  virtual const OutputNumber* next() = 0;
};

// Reads the numbers that the steps leave. `finder` is kept at the number that was read last, so
// that it can give that number's allowance.
std::unique_ptr<NumberReader> read_numbers(ByteSource& source, const Reading& reading,
                                           BoundsFinder& finder);

}  // namespace assay
