#include "compare/calibrate.h"

#include <algorithm>
#include <array>
#include <functional>

#include "compare/blocks.h"
#include "compare/number_reader.h"
#include "compare/numbers/numbers.h"

namespace assay {
namespace {

// The size of a field. Programs write a huge number for "none yet", such as 1e30 for the best cost,
// and that must not widen the bound of all the others.
class FieldSize {
 public:
  void add(double magnitude) {
    if (magnitude <= largest_.back() || std::ranges::count(largest_, magnitude) > 0) return;
    largest_.back() = magnitude;
    std::ranges::sort(largest_, std::greater());
  }

  double value() const {
    constexpr double kLeastGap = 1e9;
    size_t i = 0;
    while (i + 1 < largest_.size() && largest_[i + 1] != kNone &&
           largest_[i] >= kSmallestSentinel && largest_[i] / kLeastGap > largest_[i + 1])
      ++i;
    return std::max(largest_[i], 0.0);
  }

 private:
  static constexpr double kNone = -1;

  std::array<double, 4> largest_ = {kNone, kNone, kNone, kNone};  // distinct, and in order
};

// The largest number of a field, whose sign stands for that of all.
struct Peak {
  double magnitude = 0;
  double real = 0;  // the number divided by its magnitude: 1 or -1, unless it is complex
  double imaginary = 0;
  uint64_t place = 0;   // its index among the field's numbers
  uint64_t passed = 0;  // how many of the field's numbers have been read
};

// Visits each number that has an entry.
template <class Visit>
void for_each_with_entry(Input& input, const Reading& reading, const Policy& policy,
                         const Calibration& blocks, Visit visit) {
  input.make_repeatable();
  BoundsFinder finder(policy, reading, blocks);
  const auto source = input.again();
  const auto numbers = read_numbers(*source, reading, finder);
  while (const OutputNumber* number = numbers->next()) {
    if (number->entry) visit(*number, policy.fields[*number->entry], finder);
  }
}

}  // namespace

Calibration calibrate(Input& expected, Input* actual, const Reading& reading,
                      const Policy& policy) {
  const auto needs_whole_field = [&](const FieldBounds& entry) {
    return (entry.scaled != 0 || entry.any_sign) && applies_to_output(entry, reading);
  };
  Calibration calibration = find_blocks(expected, reading, policy);
  if (!is_tolerant(policy.kind) || std::ranges::none_of(policy.fields, needs_whole_field))
    return calibration;
  std::map<Calibration::Key, FieldSize> sizes;
  std::map<Calibration::Key, Peak> peaks;
  const auto measure = [&](const OutputNumber& number, const FieldBounds& entry,
                           const BoundsFinder& finder) {
    const double magnitude = number.magnitude();
    const bool is_a_value = !number.is_fill && std::isfinite(magnitude);
    const bool is_bounded = number.token.kind != Token::Kind::kInteger || entry.integers;
    if (entry.scaled > 0 && is_bounded && !number.is_in_doubt && is_a_value)
      sizes[finder.size_key(*number.entry, number.field)].add(magnitude);
    if (!entry.any_sign) return;
    Peak& peak = peaks[finder.sign_key(*number.entry, number.field)];
    if (magnitude > peak.magnitude && is_a_value)
      peak = {.magnitude = magnitude,
              .real = number.token.value / magnitude,
              .imaginary = number.imaginary / magnitude,
              .place = peak.passed,
              .passed = peak.passed};
    ++peak.passed;
  };
  for_each_with_entry(expected, reading, policy, calibration, measure);

  for (const auto& [key, size] : sizes) calibration.sizes[key] = size.value();
  if (!actual || peaks.empty()) return calibration;
  for (auto& [key, peak] : peaks) peak.passed = 0;
  const auto find_sign = [&](const OutputNumber& number, const FieldBounds& entry,
                             const BoundsFinder& finder) {
    if (!entry.any_sign) return;
    const Calibration::Key key = finder.sign_key(*number.entry, number.field);
    Peak& peak = peaks[key];
    if (peak.passed++ == peak.place &&
        peak.real * number.token.value + peak.imaginary * number.imaginary < 0)
      calibration.negated.insert(key);
  };
  for_each_with_entry(*actual, reading, policy, calibration, find_sign);
  return calibration;
}

}  // namespace assay
