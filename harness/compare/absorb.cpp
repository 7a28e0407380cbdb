#include "compare/absorb.h"

#include <cmath>

namespace assay {
namespace {

// Upwards, and always by a little: the figure was computed in binary, and may be a hair short of
// the decimal distance.
double rounded_up(double value) {
  constexpr double kHair = 1 + 1e-3;
  if (!std::isnormal(value) || !std::isnormal(value * 2)) return value * 2;
  const int exponent = static_cast<int>(std::floor(std::log10(value * kHair))) - 1;
  const double digits = std::ceil(value * kHair / std::pow(10.0, exponent));
  return std::strtod(fmt::format("{}e{}", digits, exponent).c_str(), nullptr);
}

}  // namespace

std::optional<AbsorbingTolerance> smallest_tolerance(const Comparison& comparison) {
  const NumberFigures& numbers = comparison.numbers;
  if (comparison.difference != Difference::kNumeric || numbers.non_finite > 0) return std::nullopt;
  AbsorbingTolerance tolerance = {.abs = rounded_up(numbers.max_abs),
                                  .integers = numbers.integer_pairs > 0};
  if (numbers.zero_expected == 0) tolerance.rel = rounded_up(numbers.max_rel);
  return tolerance;
}

}  // namespace assay
