#include "compare/rounding/model.h"

#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>

#include "compare/numbers/numbers.h"

namespace assay {
namespace {

// The bound's constants, beside the rule's `factor`.

// No bound exceeds this share of its column's largest value. Real faults lie beyond it.
constexpr double kCeiling = 1e-3;
// A direction that moves a group so many times as far as the other took another path, such as one
// more time step.
constexpr double kJump = 1000;
// A column is only noise, like a converged residual, if it moves by this share of its size...
constexpr double kNoiseMoves = 0.1;
// ...and lies below this share of the output's largest value.
constexpr double kNoiseBelowInDouble = 1e-12;
constexpr double kNoiseBelowInSingle = 1e-6;

constexpr int kDecadeOfZero = INT_MIN;

int decade_of(double value) {
  return value == 0 ? kDecadeOfZero : static_cast<int>(std::floor(std::log10(std::abs(value))));
}

void raise_to(double& figure, double value) { figure = std::max(figure, std::abs(value)); }

// Whether printing the nearest float would give this text, or one that is a tie with it.
bool may_be_float(double value, int last_place) {
  return std::abs(value) <= FLT_MAX &&
         std::abs(static_cast<float>(value) - value) <= 0.51 * std::pow(10.0, last_place);
}

// How far the number lies from its first value in that run; 0 if the run was set aside.
double move_in(const std::optional<RunValue>& run, const NumberInRuns& number) {
  return run ? run->value - number.nearest.value : 0;
}

// How far below and above the first run the others lie.
RoundingBound range_seen(const NumberInRuns& number) {
  const auto [lowest, highest] =
      std::minmax({0.0, move_in(number.up, number), move_in(number.down, number),
                   move_in(number.zero, number), move_in(number.again, number)});
  return {std::abs(lowest), highest};
}

double largest_move(const NumberInRuns& number) {
  const RoundingBound range = range_seen(number);
  return std::max(range.below, range.above);
}

}  // namespace

void RoundingModel::Column::add(const NumberInRuns& number) {
  const double value = number.nearest.value;
  NumberGroup& group = groups[decade_of(value)];
  raise_to(group.largest, value);
  raise_to(group.move, largest_move(number));
  raise_to(group.up, move_in(number.up, number));
  raise_to(group.down, move_in(number.down, number));
  raise_to(group.uneven, move_in(number.up, number) / 2 + move_in(number.down, number) / 2);
  raise_to(group.again, move_in(number.again, number));
  raise_to(largest, value);
  raise_to(move, group.move);
  precision = std::max(precision, number.precision);

  for (const auto& run :
       {std::optional(number.nearest), number.up, number.down, number.zero, number.again}) {
    if (!run) continue;
    fits_in_floats =
        fits_in_floats && run->last_place && may_be_float(run->value, *run->last_place);
    if (!run->last_place) continue;
    finest_place = std::min(finest_place.value_or(INT_MAX), *run->last_place);
    if (run->value != 0)
      most_digits = std::max(most_digits, decade_of(run->value) - *run->last_place + 1);
  }
}

// One unit in the last printed place, for a number in that power of ten. A fixed format has one
// last place, and an exponential format has one count of digits.
double RoundingModel::Column::printed_unit(int decade) const {
  if (!finest_place) return 0;
  if (decade == kDecadeOfZero) return std::pow(10.0, *finest_place);
  return std::pow(10.0, std::max(*finest_place, decade - most_digits + 1));
}

// The machine epsilon of the column's type. A double that is printed with few digits fits in a
// float too, but then a rounding direction seldom moves what is printed.
double RoundingModel::Column::epsilon() const {
  if (precision > 0) return std::ldexp(1.0, 1 - precision);
  return fits_in_floats && move > 0 ? FLT_EPSILON : DBL_EPSILON;
}

// Text must show nine digits to prove single precision. With fewer, any double looks like a float.
bool RoundingModel::Column::is_surely_single() const {
  if (precision > 0) return precision <= FLT_MANT_DIG;
  return fits_in_floats && most_digits >= FLT_DECIMAL_DIG;
}

void RoundingModel::observe(const NumberInRuns& number) {
  has_moved_ = has_moved_ || largest_move(number) > 0;
  if (number.is_integer) return;
  if (std::abs(number.nearest.value) < kSmallestSentinel) raise_to(largest_, number.nearest.value);
  if (columns_.size() < kMostColumns || columns_.contains(number.column))
    columns_[number.column].add(number);
}

// Rounding up pushes every term of a long sum one way, and rounding down the other. That bias is
// far larger than what a reordering does, and a bound that held it would pass a lost element. What
// is like chance is the part that the two directions do not share; and since they may cancel by
// luck, at least the square root of the bias, counted in ulps.
double RoundingModel::noise_of(const NumberGroup& group, const NumberInRuns& number, double unit,
                               double epsilon) {
  // The smallest move can flip a printed digit, so a flip shows no noise that `factor` could widen.
  const auto beyond = [](double move, double flip) { return std::max(0.0, move - flip); };
  const bool has_both = number.up && number.down;
  const double ulp = epsilon * group.largest;
  const double farther = std::max(group.up, group.down);
  const double nearer = has_both ? std::min(group.up, group.down) : farther;
  const bool are_alike = has_both && farther <= kJump * std::max({nearer, ulp, unit});
  const double bias = beyond(nearer, unit);
  return std::max({are_alike ? beyond(group.uneven, unit / 2) : bias, beyond(group.again, unit),
                   std::sqrt(std::max(bias, ulp)) * std::sqrt(ulp)});
}

std::optional<RoundingBound> RoundingModel::bound_in(const Column& column,
                                                     const NumberInRuns& number) const {
  const int decade = decade_of(number.nearest.value);
  const auto found = column.groups.find(decade);
  if (found == column.groups.end()) return std::nullopt;
  const NumberGroup& group = found->second;
  const double unit = column.printed_unit(decade);
  const double noise = noise_of(group, number, unit, column.epsilon());

  const double negligible =
      largest_ * (column.is_surely_single() ? kNoiseBelowInSingle : kNoiseBelowInDouble);
  const bool is_only_noise =
      column.move >= kNoiseMoves * column.largest && std::max(column.largest, noise) < negligible;
  const double ceiling = is_only_noise ? DBL_MAX : kCeiling * column.largest;
  // A difference of exactly one unit comes out a hair larger in binary.
  const double flip = group.move > 0 ? 1.001 * unit : 0;
  const double bound = std::min(factor_ * noise, ceiling) + flip;
  return RoundingBound{bound, bound, noise > ceiling};
}

RoundingBound RoundingModel::bound_for(const NumberInRuns& number) const {
  if (number.is_integer) return range_seen(number);
  if (const auto in_column = bound_as_non_integer(number)) return *in_column;
  Column alone;
  alone.add(number);
  return bound_in(alone, number).value();
}

std::optional<RoundingBound> RoundingModel::bound_as_non_integer(const NumberInRuns& number) const {
  const auto found = columns_.find(number.column);
  return found == columns_.end() ? std::nullopt : bound_in(found->second, number);
}

}  // namespace assay
