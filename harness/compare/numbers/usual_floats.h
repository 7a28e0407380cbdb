// The usual case of Tally::add(rule_on()), for many pairs at once and in vector instructions:
// floats that are unequal and well within their bounds. One at a time, each pair's divisions would
// wait for the last one's.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "compare/numbers/tally.h"

namespace assay {

// Consecutive pairs of floats. All of them must lie in one bucket of an ErrorProfile.
struct FloatStretch {
  static constexpr size_t kMost = 1024;
  static constexpr size_t kStep = 8;

  const char* expected;
  const char* actual;
  size_t width;  // 4 or 8
  size_t count;  // a multiple of kStep
  uint64_t position;
  double fill = NAN;                // a value that is never usual
  std::optional<size_t> differing;  // how many must differ in their bits
};

// If each pair is usual or has the same bits, adds all but `worst` to the tally and returns the
// largest distance over its bound. Otherwise does nothing.
std::optional<double> add_usual_floats(const FloatStretch& stretch, const Bounds& bounds,
                                       Tally& tally);

// Where the bucket of a profile that holds `position` ends, at the soonest.
uint64_t bucket_end(uint64_t position);

// Collects pairs of floats that were read from text and are written differently, for
// add_usual_floats().
class PairBatch {
 public:
  static constexpr size_t kCapacity = 256;

  struct Outcome {
    bool added = false;           // all of them, or else none
    std::optional<size_t> worst;  // the pair that is now the tally's worst
  };

  size_t size() const { return size_; }
  void clear() { size_ = 0; }
  void push(double expected, double actual) {
    expected_[size_] = expected;
    actual_[size_++] = actual;
  }

  // Adds the pairs to the tally if all of them are usual. The batch is empty afterwards either way.
  Outcome add_to(Tally& tally, const Bounds& bounds, uint64_t position);

 private:
  std::array<double, kCapacity> expected_;
  std::array<double, kCapacity> actual_;
  size_t size_ = 0;
};

}  // namespace assay
