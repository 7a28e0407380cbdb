// How far rounding alone may take a number, from how it and its like moved when the reference was
// run again. A few runs may leave one number still by chance, so numbers share their evidence: a
// column is a field, or one place in all lines of one shape, and a group is the part of a column
// that lies in one power of ten. docs/methods/rounding.md states the bound in words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>

namespace assay {

// One finite number, as one run shows it.
struct RunValue {
  double value = 0;
  std::optional<int> last_place;  // as a power of ten; nothing unless it is printed in decimal
};

// One number of the reference's output, in its first run and in each that was not set aside.
struct NumberInRuns {
  RunValue nearest;
  std::optional<RunValue> up;
  std::optional<RunValue> down;
  std::optional<RunValue> zero;
  std::optional<RunValue> again;
  bool is_integer = false;  // in all of them
  int precision = 0;        // the bits of its significand, if binary data tells: 11, 24 or 53
  uint64_t column = 0;      // equal for the numbers of one column
};

// The differences from the expected number that are absorbed: from -below to +above.
struct RoundingBound {
  double below = 0;
  double above = 0;
  bool is_uncertain = false;  // rounding alone moves the number further than that
};

// The model of one output. It holds a few figures for each group, and no numbers.
class RoundingModel {
 public:
  // A number of any further column is judged alone, as if that column had no other. That is exact
  // for the outputs that get so far: one very long line, or lines that each have a word of their
  // own.
  static constexpr size_t kMostColumns = 100'000;

  explicit RoundingModel(double factor) : factor_(factor) {}

  // Call this for every number before asking for any bound.
  void observe(const NumberInRuns& number);

  bool has_moved() const { return has_moved_; }

  // The bound of a number that was observed.
  RoundingBound bound_for(const NumberInRuns& number) const;

  // The bound for an integer whose counterpart has decimals, since %g prints 2.0 as "2". It is that
  // of the non-integers of its group, or nothing if there are none.
  std::optional<RoundingBound> bound_as_non_integer(const NumberInRuns& number) const;

 private:
  // Each figure is the largest in the group, as a magnitude.
  struct NumberGroup {
    double largest = 0;
    double move = 0;  // in any run
    double up = 0;
    double down = 0;
    double uneven = 0;  // (up + down) / 2, with their signs
    double again = 0;
  };

  struct Column {
    double largest = 0;
    double move = 0;
    // %g drops zeros at the end, so "0.5" says little. The column as a whole shows the format.
    std::optional<int> finest_place;
    int most_digits = 0;
    int precision = 0;                  // from binary data
    bool fits_in_floats = true;         // each printed value may be a float
    std::map<int, NumberGroup> groups;  // by power of ten

    void add(const NumberInRuns& number);
    double printed_unit(int decade) const;
    double epsilon() const;
    bool is_surely_single() const;
  };

  // Nothing if the column has no such group.
  std::optional<RoundingBound> bound_in(const Column& column, const NumberInRuns& number) const;
  static double noise_of(const NumberGroup& group, const NumberInRuns& number, double unit,
                         double epsilon);

  double factor_;
  bool has_moved_ = false;
  double largest_ = 0;  // of all non-integers
  std::unordered_map<uint64_t, Column> columns_;
};

}  // namespace assay
