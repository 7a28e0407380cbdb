#include "compare/calibrate.h"

#include <algorithm>

#include "compare/number_reader.h"

namespace assay {
namespace {

struct Peak {
  double magnitude = 0;
  double real = 0;  // of its direction
  double imaginary = 0;
  uint64_t place = 0;  // among its group's numbers
  uint64_t passed = 0;
  bool negated = false;
};

using Peaks = std::map<Calibration::Key, Peak>;

template <class Visit>
void for_each_calibrated(Input& input, const Reading& reading, const Policy& policy, Peaks& peaks,
                         Visit visit) {
  input.make_repeatable();
  const Calibration none;
  BoundsFinder finder(policy, reading, none);
  const auto source = input.again();
  const auto numbers = read_numbers(*source, reading, finder);
  for (auto& [key, peak] : peaks) peak.passed = 0;
  while (const OutputNumber* number = numbers->next()) {
    if (!number->entry) continue;
    const FieldBounds& entry = policy.fields[*number->entry];
    if (entry.scaled == 0 && !entry.any_sign) continue;
    Peak& peak = peaks[finder.key_of(*number->entry, number->field)];
    visit(*number, peak);
    ++peak.passed;
  }
}

}  // namespace

Calibration calibrate(Input& expected, Input* actual, const Reading& reading,
                      const Policy& policy) {
  const auto uses = [&](auto member) {
    return is_tolerant(policy.kind) && std::ranges::any_of(policy.fields, [&](auto& entry) {
             return entry.*member != 0 && applies_to_output(entry, reading);
           });
  };
  if (!uses(&FieldBounds::scaled) && !uses(&FieldBounds::any_sign)) return {};
  Peaks peaks;
  for_each_calibrated(expected, reading, policy, peaks, [](const OutputNumber& number, Peak& peak) {
    const double magnitude = number.magnitude();
    if (number.is_fill || !std::isfinite(magnitude) || magnitude <= peak.magnitude) return;
    peak = {magnitude, number.token.value / magnitude, number.imaginary / magnitude, peak.passed,
            peak.passed};
  });
  if (actual && uses(&FieldBounds::any_sign)) {
    for_each_calibrated(
        *actual, reading, policy, peaks, [](const OutputNumber& number, Peak& peak) {
          if (peak.passed == peak.place)
            peak.negated = peak.real * number.token.value + peak.imaginary * number.imaginary < 0;
        });
  }
  Calibration calibration;
  for (const auto& [key, peak] : peaks) {
    const bool negated = peak.negated && policy.fields[key.first].any_sign;
    calibration.groups[key] = {peak.magnitude, negated};
    calibration.negates = calibration.negates || negated;
  }
  return calibration;
}

}  // namespace assay
