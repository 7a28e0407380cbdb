#include "audit/tolerance_probe.h"

#include <algorithm>
#include <cmath>

#include "compare/calibrate.h"

namespace assay {

void ToleranceProbe::add_output(ByteSource& source, const Reading& reading) {
  if (policy_.kind != PolicyKind::kTolerance || reading.format == Format::kBytes) return;
  Input input(source, reading);
  const Calibration calibration = calibrate(input, nullptr, reading, policy_);
  BoundsFinder finder(policy_, reading, calibration);
  const auto numbers = read_numbers(input, reading, finder);
  for (const OutputNumber* number = nullptr; !is_decided() && (number = numbers->next());) {
    ++numbers_;
    if (!number->is_fill) add_number(*number, finder.allowance(number->entry, number->field));
  }
}

void ToleranceProbe::add_number(const OutputNumber& number, const Allowance& allowance) {
  const Token& token = number.token;
  if (token.kind == Token::Kind::kInteger && !allowance.integers) return;
  const double size = number.magnitude();
  if (size == 0 || !std::isfinite(size)) return;
  double allowed = allowance.bounds.abs + allowance.bounds.rel * size;
  if (allowance.last_digit) allowed = std::max(allowed, NumberPair(token, token).last_digit_unit());
  if (allowed == 0) return;
  ++bounded_;
  // Bounds include their ends, as a person reads them.
  allowed *= 1 + 1e-12;
  zeros_pass_ = zeros_pass_ && size <= allowed;
  percent_passes_ = percent_passes_ && size / 100 <= allowed;
}

std::optional<std::string> ToleranceProbe::weakness() const {
  if (bounded_ == 0 || is_decided()) return std::nullopt;
  if (const auto& limit = policy_.max_differing) {
    const double most =
        limit->percent ? limit->amount * static_cast<double>(numbers_) / 100 : limit->amount;
    if (static_cast<double>(bounded_) > most) return std::nullopt;
  }
  return fmt::format("{} would pass in every number that it applies to ({})",
                     zeros_pass_ ? "zeros" : "an error of 1%", bounded_);
}

}  // namespace assay
