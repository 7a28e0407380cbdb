// How far rounding alone may take a number, from how it and its neighbours moved when the reference
// was run under the other rounding directions. It holds a fixed number of figures.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace assay {

// One finite number of the reference's output, in its four runs.
struct Rounded {
  double nearest = 0;
  double up = 0;
  double down = 0;
  double zero = 0;
  double unit = 0;          // the finest last printed place among the four; 0 in binary data
  bool is_integer = false;  // in all four
  int precision = 0;        // the bits of its significand, if binary data tells: 24 or 53
};

// The differences from the expected number that are absorbed: from -below to +above.
struct RoundingBound {
  double below = 0;
  double above = 0;
  bool is_uncertain = false;  // rounding alone destroys the number, so nothing is absorbed
};

// Of one output.
class RoundingModel {
 public:
  explicit RoundingModel(double factor) : factor_(factor) {}

  // First, for every number.
  void observe(const Rounded& number);

  bool has_moved() const { return moved_ > 0; }

  // Then for those that differ, in order. `difference` is actual - expected.
  RoundingBound bound_for(const Rounded& number, double difference);

 private:
  // The numbers that are printed with one count of significant digits.
  struct DigitClass {
    uint64_t count = 0;
    uint64_t moved = 0;
    uint64_t flipped = 0;  // that were let off with one unit beyond their bounds
  };

  // The median of ratios up to 1, from a histogram on a logarithmic scale. It errs on the low side.
  class Median {
   public:
    void add(double ratio);
    double value();

   private:
    static constexpr int kStepsPerOctave = 4;
    static constexpr int kLowestOctave = -53;

    std::array<uint64_t, size_t{-kLowestOctave}* kStepsPerOctave> counts_ = {};
    double value_ = 0;
  };

  static constexpr int kFewestDigits = 5;
  static constexpr int kMostDigits = 9;

  DigitClass* class_of(const Rounded& number);
  bool take_flip(const Rounded& number);

  double factor_;
  uint64_t moved_ = 0;
  double largest_ = 0;
  double largest_moved_ = 0;
  Median error_;       // relative to the value
  Median unevenness_;  // relative to the spread, where that is wide
  std::array<DigitClass, kMostDigits - kFewestDigits + 1> classes_ = {};
};

}  // namespace assay
