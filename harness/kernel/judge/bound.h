// How far a result may be from the right one.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace assay::kernel {

// An error may be abs + rel * size, where a value's size is its magnitude, or the typical one if
// that is more. Integers and bools must be equal.
//
// The two parts of a complex number count as two values.
struct Bound {
  double abs = 0;
  double rel = 0;
  double typical = 0;
  double matched = 1;                // the share of the values that must be within that
  double rms = 0;                    // if not 0, it limits the root mean square of error / size too
  bool is_for_integers_too = false;  // as upstream evaluators have it
  // An unsettled value may be off by this many times its own uncertainty; see exact.h.
  double uncertainty_multiple = 4;

  double size_of(double value) const { return std::max(std::abs(value), typical); }

  bool allows(double error, double expected) const {
    return std::isfinite(error) && error <= abs + rel * size_of(expected);
  }

  bool allows_failing(uint64_t failing, uint64_t compared) const {
    constexpr double kRounding = 1e-9;
    return static_cast<double>(failing) <=
           (1 - matched) * static_cast<double>(compared) + kRounding;
  }

  // `squares` is the sum of (error / size)^2. One value may use up all of `rel`, since a mean of a
  // few values is a matter of luck.
  bool allows_squares(double squares, uint64_t compared) const {
    return rms == 0 || squares <= rms * rms * static_cast<double>(compared) + rel * rel;
  }
};

}  // namespace assay::kernel
