#include "suggest/noise/evidence.h"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

constexpr size_t kRepeatedDigits = 6;

void follow_clock(LineValue& value, NoiseKind kind) {
  std::optional<TimerUnit> unit;
  if (value.meaning.noise == kind) unit = value.meaning.unit;
  if (kind == NoiseKind::kRate) unit = TimerUnit::kRate;
  value.meaning = {.noise = kind, .certainty = Certainty::kFirm, .unit = unit};
  value.is_index = false;
  value.by_clock = true;
}

// For a value that is no number, such as a date or "1m2.5s".
void weigh_shaped(std::string_view line, Response response, LineValue& value) {
  const bool is_date = value.meaning.noise == NoiseKind::kDate;
  if (!is_date && value.meaning.noise != NoiseKind::kTime && !value.meaning.is_result) return;
  if (response == Response::kDate) follow_clock(value, NoiseKind::kDate);
  if (response == Response::kTime) follow_clock(value, NoiseKind::kTime);
  // A date that the clock did not set is that of the build or of a file, or else part of the
  // problem.
  if (response == Response::kStill && is_date) {
    value.meaning.certainty =
        is_recent_date(value, value.span.of(line)) ? Certainty::kLikely : Certainty::kIfMoving;
  }
}

// Widens the value to take in its unit, which changes between runs and must be hidden too.
void include_unit(std::string_view line, LineValue& value) {
  const size_t size = seconds_unit_at(line.substr(value.span.end)).size;
  if (size == 0) return;
  value.span.end += size;
  value.unit_size = 0;
  value.shape = R"([\d.e+-]+ *[a-zµμ]{1,3}\b)";
}

}  // namespace

void weigh_responses(std::string_view line, const std::vector<ValueResponse>& responses,
                     std::vector<LineValue>& values) {
  if (responses.size() != values.size()) return;
  const bool is_timed = std::ranges::any_of(responses, [](auto& one) {
    return one.response == Response::kTime || one.response == Response::kRate;
  });
  for (size_t place = 0; place < values.size(); ++place) {
    LineValue& value = values[place];
    const Response response = responses[place].response;
    value.held_still = response == Response::kStill;
    value.is_unsteady = response == Response::kUnsteady;
    if (!value.is_number()) {
      weigh_shaped(line, response, value);
    } else if (response == Response::kTime) {
      follow_clock(value, NoiseKind::kTime);
      if (responses[place].changes_unit) include_unit(line, value);
    } else if (response == Response::kRate) {
      follow_clock(value, NoiseKind::kRate);
    } else if (response == Response::kRatio) {
      // The result of whichever method a program found to be faster responds in the same way. So a
      // ratio needs a second sign: its label, a percent sign, or a time on its line.
      const bool is_percent = trim(line.substr(value.span.end)).starts_with('%');
      const bool is_beside_times = is_timed && contains(value.span.of(line), ".");
      if (value.meaning.is_measurement() ||
          (!value.meaning.is_result && (is_percent || is_beside_times))) {
        follow_clock(value, NoiseKind::kRatio);
      }
    } else if (response == Response::kOtherwise && value.meaning.is_measurement()) {
      // A coarse timer that the clock does not reach may have repeated itself by chance.
      const bool is_coarse = (value.meaning.unit || value.in_column) &&
                             significant_digits(value.span.of(line)) <= (value.in_column ? 2 : 1);
      if (!is_coarse) value.meaning = {.is_result = true};
    }
  }
}

void RepeatedMeasurements::mark(std::string_view line, std::vector<LineValue>& values) {
  for (LineValue& value : values) {
    const std::string_view text = value.span.of(line);
    if (!value.is_number() || significant_digits(text) < kRepeatedDigits - 1) continue;
    const PrintedNumber number = printed_number(text);
    if (!std::isfinite(number.value)) continue;
    if (value.meaning.noise && value.meaning.certainty == Certainty::kFirm) {
      measured_.emplace(number.value, *value.meaning.noise);
    } else if (value.meaning.is_unknown()) {
      // It may have been computed afresh, and rounded the other way.
      const double slack = significant_digits(text) < kRepeatedDigits ? 0 : 1.5 * number.unit;
      const auto same = measured_.lower_bound(number.value - slack);
      if (same != measured_.end() && same->first <= number.value + slack)
        value.meaning.noise = same->second;
    }
  }
}

}  // namespace assay
