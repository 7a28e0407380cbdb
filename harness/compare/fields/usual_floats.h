// Tally::add_if_usual() for a stretch of an array at once, in vector instructions.
#pragma once

#include <cstdint>
#include <optional>

#include "compare/numbers/tally.h"

namespace assay {

struct FloatStretch {
  static constexpr size_t kCount = 1024;

  const char* expected;
  const char* actual;
  size_t width;       // 4 or 8
  uint64_t position;  // a multiple of kCount
};

// If each pair is either the same bits, or unequal and well within the bounds and not `fill`, adds
// all but `worst` to the tally and returns the largest distance over its bound. Otherwise does
// nothing. The profile's buckets must be at least as wide as the stretch.
std::optional<double> add_usual_floats(const FloatStretch& stretch, const Bounds& bounds,
                                       double fill, Tally& tally);

}  // namespace assay
