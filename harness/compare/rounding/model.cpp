#include "compare/rounding/model.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numeric>

namespace assay {
namespace {

struct Shift {
  double spread = 0;        // its largest distance from the reference's own run
  double beyond_digit = 0;  // of that, what the last printed digit does not explain
  // Rounding up pushes every term of a long sum one way and rounding down the other, far more than
  // any reordering does. What is left between the two is the part that is like chance.
  double uneven = 0;
};

Shift shift_of(const Rounded& number) {
  const double up = number.up - number.nearest;
  const double down = number.down - number.nearest;
  const double spread =
      std::max({std::abs(up), std::abs(down), std::abs(number.zero - number.nearest)});
  return {spread, std::max(0.0, spread - number.unit),
          std::max(0.0, std::abs(up + down) / 2 - number.unit)};
}

// Relative to the value, a drift past which faults could hide in it.
constexpr double kWideDrift = 1e-5;

// One direction leaves it in place and another moves it far: the program took another path, such as
// one more time step. Noise near zero may do that by chance, and so may noise beside larger
// numbers.
bool has_jumped(const Rounded& number, const Shift& shift, double largest_moved) {
  const double value = number.nearest;
  const double least = std::min(
      {std::abs(number.up - value), std::abs(number.down - value), std::abs(number.zero - value)});
  if (shift.spread <= std::max(kWideDrift * std::abs(value), 4 * number.unit)) return false;
  if (least > 0 && least <= 1e-6 * shift.spread) return true;
  return least <= 1e-3 * shift.spread && std::abs(value) >= 4 * shift.spread &&
         shift.spread > kWideDrift * largest_moved;
}

bool could_be_single(const Rounded& number) {
  if (number.precision > 0) return number.precision <= FLT_MANT_DIG;
  const double value = number.nearest;
  return std::abs(value) <= FLT_MAX &&
         std::abs(static_cast<float>(value) - value) <= 0.51 * number.unit;
}

}  // namespace

RoundingModel::DigitClass* RoundingModel::class_of(const Rounded& number) {
  if (number.unit <= 0 || number.nearest == 0) return nullptr;
  const double digits = std::floor(std::log10(std::abs(number.nearest) / number.unit) + 1e-6) + 1;
  return digits >= kFewestDigits && digits <= kMostDigits
             ? &classes_.at(static_cast<size_t>(digits) - kFewestDigits)
             : nullptr;
}

void RoundingModel::observe(const Rounded& number) {
  constexpr double kWellConditioned = 1e-4;
  const Shift shift = shift_of(number);
  moved_ += shift.spread > 0 ? 1 : 0;
  if (number.is_integer) return;
  const double size = std::abs(number.nearest);
  largest_ = std::max(largest_, size);
  if (DigitClass* digits = class_of(number)) {
    ++digits->count;
    digits->moved += shift.spread > 0 ? 1 : 0;
  }
  if (shift.spread > 0) largest_moved_ = std::max(largest_moved_, size);
  if (shift.beyond_digit < kWellConditioned * size) error_.add(shift.uneven / size);
  if (shift.beyond_digit > kWideDrift * size) unevenness_.add(shift.uneven / shift.beyond_digit);
}

void RoundingModel::Median::add(double ratio) {
  const double step = (std::log2(ratio) - kLowestOctave) * kStepsPerOctave;
  ++counts_.at(static_cast<size_t>(std::clamp(step, 0.0, static_cast<double>(counts_.size() - 1))));
}

double RoundingModel::Median::value() {
  if (value_ > 0) return value_;
  const uint64_t count = std::accumulate(counts_.begin(), counts_.end(), uint64_t{0});
  size_t step = 0;
  for (uint64_t below = counts_[0]; 2 * below < count; below += counts_.at(step)) ++step;
  return value_ = std::exp2(kLowestOctave + static_cast<double>(step) / kStepsPerOctave);
}

// Where the last printed digit is about as large as the error, as in single precision, a few digits
// flip that no direction flipped. A fault would flip many more.
bool RoundingModel::take_flip(const Rounded& number) {
  constexpr uint64_t kEnoughNumbers = 20;
  constexpr uint64_t kMovedForEachFlip = 10;
  DigitClass* digits = class_of(number);
  return digits != nullptr && digits->count >= kEnoughNumbers &&
         ++digits->flipped <= digits->moved / kMovedForEachFlip;
}

RoundingBound RoundingModel::bound_for(const Rounded& number, double difference) {
  // Past this relative size a bound comes near real faults, and has only a fifth of the factor.
  constexpr double kCoarse = 1e-6;
  constexpr double kCoarseShare = 0.2;
  constexpr double kNoise = 0.1;
  constexpr double kUncertainOfValue = 0.01;
  constexpr double kUncertainOfLargest = 0.001;
  const double value = number.nearest;
  if (number.is_integer)
    return {value - std::min({value, number.up, number.down, number.zero}),
            std::max({value, number.up, number.down, number.zero}) - value};

  const Shift shift = shift_of(number);
  const double size = std::abs(value);
  // Three runs may leave a number still by chance, so it gets at least the error of the median one.
  // But a double must not inherit that of floats beside it.
  double least = error_.value() * size;
  if (!could_be_single(number))
    least = std::min(least, 100 * std::max(shift.spread, DBL_EPSILON * size));
  const double margin = factor_ * std::max(shift.uneven, least);
  const double digit = shift.spread > 0 ? number.unit : 0;
  const bool is_uncertain = has_jumped(number, shift, largest_moved_) ||
                            2 * shift.beyond_digit + digit + margin >
                                std::max(kUncertainOfValue * size, kUncertainOfLargest * largest_);
  // A wide drift counts only as far as it is like chance in this output, or the number is noise.
  double drift = 2 * shift.beyond_digit;
  if (drift < kNoise * size)
    drift = std::min(drift, std::max(kWideDrift * size, 10 * unevenness_.value() * drift));
  double bound = drift + digit + std::min(margin, std::max(kCoarseShare * margin, kCoarse * size));
  const double excess = std::abs(difference) - bound;
  if (!is_uncertain && excess > 1e-6 * number.unit && excess < 1.001 * number.unit &&
      take_flip(number))
    bound += 1.001 * number.unit;
  return {bound, bound, is_uncertain};
}

}  // namespace assay
