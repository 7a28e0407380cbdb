#include "compare/absorb.h"

#include <cmath>
#include <map>

#include "base/error.h"

namespace assay {
namespace {

// Rounds up to two significant digits, and always adds a little: the value was computed in binary,
// and may be just short of the decimal distance. So 0.01 becomes 0.011.
double rounded_up(double value) {
  constexpr double kSafetyMargin = 1 + 1e-3;
  if (!std::isnormal(value) || !std::isnormal(value * 2)) return value * 2;
  const int exponent = static_cast<int>(std::floor(std::log10(value * kSafetyMargin))) - 1;
  const double digits = std::ceil(value * kSafetyMargin / std::pow(10.0, exponent));
  return std::strtod(fmt::format("{}e{}", digits, exponent).c_str(), nullptr);
}

// A number that cancelled to almost nothing has a large relative error and no meaning. A `rel` to
// fit it would let every real result move as far.
bool is_rel_from_near_zero(const NumberFigures& numbers) {
  constexpr double kNear = 1e-3;
  const bool dwarfed = numbers.at_max_rel < kNear * numbers.largest &&
                       numbers.max_rel > 100 * numbers.max_abs / numbers.largest;
  // The larger numbers may all be equal, and then nothing is known of their size.
  return dwarfed || (numbers.at_max_rel < kNear && numbers.max_rel > kNear);
}

AbsorbingTolerance tolerance_for(const NumberFigures& numbers) {
  AbsorbingTolerance tolerance = {.abs = rounded_up(numbers.max_abs),
                                  .integers = numbers.integer_pairs > 0};
  if (numbers.zero_expected == 0 && !is_rel_from_near_zero(numbers))
    tolerance.rel = rounded_up(numbers.max_rel);
  if (numbers.largest > 0) tolerance.scaled = rounded_up(numbers.max_abs / numbers.largest);
  return tolerance;
}

}  // namespace

std::optional<AbsorbingTolerance> smallest_tolerance(const Comparison& comparison) {
  const NumberFigures& numbers = comparison.numbers;
  if (comparison.difference != Difference::kNumeric || numbers.non_finite > 0) return std::nullopt;
  return tolerance_for(numbers);
}

std::vector<AbsorbingField> smallest_tolerance_by_field(const Comparison& comparison) {
  if (!smallest_tolerance(comparison) || comparison.fields_left_out > 0) return {};
  // An entry covers every field of its name, in any output.
  std::map<std::string, NumberFigures> by_name;
  for (const FieldFigures& field : comparison.fields) {
    if (field.numbers.unequal > 0) by_name[field.name].merge(field.numbers);
  }
  std::vector<AbsorbingField> fields;
  fields.reserve(by_name.size());
  for (const auto& [name, numbers] : by_name) fields.push_back({name, tolerance_for(numbers)});
  return fields;
}

}  // namespace assay
