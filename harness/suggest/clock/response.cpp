#include "suggest/clock/response.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <span>
#include <string>

#include "base/text.h"
#include "compare/numbers/comma.h"
#include "compare/numbers/token.h"

namespace assay {
namespace {

// A program's clock may be coarser than the digits that it prints. Ticks are twenty or more times
// apart, so even this much slack lets no random number through.
constexpr double kLooseFit = 0.25;
constexpr double kCloseFit = 0.03;

// One tick of a clock is up to twice as long as another. A third to either side of each covers
// that.
constexpr double kUnevenFit = 0.34;

struct TickReading {
  double scale;  // what the number should be in proportion to
  PrintedNumber number;
};

// Whether one factor times each `scale` gives each number. A number may be off by the share
// `slack`, plus its last digit or `grain`, whichever is more.
bool is_in_proportion(std::span<const TickReading> readings, double slack, double grain) {
  double least = 0;
  double most = std::numeric_limits<double>::infinity();
  for (const auto& [scale, number] : readings) {
    const double error = std::max(grain, number.unit) + slack * number.value;
    least = std::max(least, (number.value - error) / scale);
    most = std::min(most, (number.value + error) / scale);
  }
  return least <= most;
}

// Whether the number is in proportion to the tick to this power: 1 for a time, -1 for a rate, and 2
// for a variance of times.
bool follows_tick(const ByClock<PrintedNumber>& faked, int power) {
  std::vector<TickReading> readings;
  double grain = std::numeric_limits<double>::infinity();
  for (const ClockId place : kClocksByTick) {
    const std::optional<PrintedNumber>& number = faked[place];
    if (!number || !std::isfinite(number->value)) continue;
    // Where the time is too short to be read, a rate is often printed as zero.
    if (power < 0 && readings.empty() && number->value == 0) continue;
    readings.push_back({std::pow(static_cast<double>(kClocks[place].tick), power), *number});
    if (number->value > 0) grain = std::min(grain, number->grain);
  }
  if (readings.size() < 2) return false;
  if (power < 0) std::ranges::reverse(readings);

  const PrintedNumber& top = readings.back().number;
  const bool grows =
      std::ranges::is_sorted(readings, {}, [](auto& one) { return one.number.value; }) &&
      top.value > (power < 0 ? 9.5 : 1.5) * top.unit && top.value >= 4 * readings[0].number.value;
  if (grows && is_in_proportion(readings, kLooseFit, grain)) return true;
  // At the far ends a counter may wrap or stick, so two precise neighbours are enough.
  for (size_t i = 0; i + 1 < readings.size(); ++i) {
    const PrintedNumber& lesser = readings[i].number;
    if (lesser.value >= 15 * lesser.unit &&
        is_in_proportion(std::span(readings).subspan(i, 2), kCloseFit, 0))
      return true;
  }
  return false;
}

// A program that polls the clock, as MPI does when it starts, meets other ticks in every run, so a
// short section reads differently even under one clock. Three precise readings at rates that are
// twenty times apart still tell a time from any result.
bool follows_uneven_ticks(const ByClock<PrintedNumber>& faked, int power) {
  std::vector<TickReading> readings;
  size_t precise = 0;
  for (size_t place = 0; place < faked.size(); ++place) {
    const std::optional<PrintedNumber>& number = faked[place];
    if (!number || place == kOtherRhythm) continue;
    if (!std::isfinite(number->value)) return false;
    readings.push_back({std::pow(static_cast<double>(kClocks[place].tick), power), *number});
    if (place != kBaseAgain && place != kOtherDay && number->value > 15 * number->unit) ++precise;
  }
  return precise >= 3 && is_in_proportion(readings, kUnevenFit, 0);
}

bool are_within(const PrintedNumber& a, const PrintedNumber& b, double share, double units) {
  return std::abs(a.value - b.value) <=
         units * std::min(a.unit, b.unit) + share * std::max(a.value, b.value);
}

// Whether the number is the same at every rate of the clock, but differs in another rhythm or in
// the real runs. A Monte Carlo estimate is about the same at every rate too, but is no further off
// in another rhythm.
bool is_ratio(const ByClock<PrintedNumber>& faked, std::vector<PrintedNumber> others) {
  std::vector<PrintedNumber> by_tick;
  for (const ClockId place : kClocksByTick) {
    if (faked[place] && std::isfinite(faked[place]->value)) by_tick.push_back(*faked[place]);
  }
  if (by_tick.size() < 2) return false;
  if (faked[kOtherRhythm]) others.push_back(*faked[kOtherRhythm]);
  const PrintedNumber& last = by_tick.back();
  if (std::ranges::all_of(by_tick, [&](auto& one) { return one.value == last.value; })) return true;
  return are_within(by_tick[by_tick.size() - 2], last, 1e-4, 1.01) &&
         std::ranges::all_of(by_tick,
                             [&](auto& one) { return are_within(one, last, kLooseFit, 0); }) &&
         std::ranges::any_of(others, [&](auto& one) { return !are_within(one, last, 0.01, 3); });
}

// Whether the real runs all print one whole number. That is a count of work, which falls like a
// rate only because a time limit cuts it short under a fast clock.
bool is_fixed_count(const std::vector<PrintedNumber>& real) {
  return !real.empty() && real[0].unit == 1 && std::isfinite(real[0].value) &&
         std::ranges::all_of(real, [&](auto& one) { return one == real[0]; });
}

// Whether the real runs repeat the number to more digits than a real clock would, unless it counts
// whole milliseconds. Such a value is a result that a time limit cut short under a fake clock.
bool repeats_too_finely(const std::vector<PrintedNumber>& real) {
  if (real.size() < 2 || !std::ranges::all_of(real, [&](auto& one) { return one == real[0]; }))
    return false;
  const PrintedNumber& number = real[0];
  if (!std::isfinite(number.value) || number.value <= 1000 * number.unit) return false;
  return number.value >= (number.grain < 9e-4 ? 10 : 1000) * number.grain;
}

}  // namespace

PrintedNumber printed_number(std::string_view text, double scale) {
  // Three digits after a comma may be a group or decimals. A timer that prints "0,125" under one
  // clock prints "1,250" under another, and without the comma both keep their proportions.
  const bool ends_in_three_digits = text.size() > 3 && text[text.size() - 4] == ',';
  const std::string plain =
      with_decimal_point(text, ends_in_three_digits ? Comma::kEither : comma_in(text));
  size_t at = 0;
  const Token token = next_token(plain, at);
  if (!token.is_number()) return {std::numeric_limits<double>::quiet_NaN()};
  PrintedNumber number = {std::abs(token.value) * scale};
  if (!std::isfinite(number.value)) return number;

  const size_t letter = std::min(plain.find_first_of("eEdD"), plain.size());
  const std::string_view digits = std::string_view(plain).substr(0, letter);
  const double exponent =
      letter < plain.size() ? std::strtod(plain.c_str() + letter + 1, nullptr) : 0;
  const size_t point = digits.find('.');
  const auto decimals = static_cast<double>(point == digits.npos ? 0 : digits.size() - point - 1);
  number.grain = number.unit = std::pow(10, exponent - decimals) * scale;
  for (const char digit : digits.substr(digits.find_last_not_of("0.") + 1))
    number.grain *= digit == '0' ? 10 : 1;
  // "%g" prints zero without decimals.
  if (number.value == 0 && decimals == 0) number.grain = number.unit = 0;
  return number;
}

Response response_of(const ByClock<PrintedNumber>& faked, const std::vector<PrintedNumber>& real) {
  const std::optional<PrintedNumber>& base = faked[kBaseClock];
  const std::optional<PrintedNumber>& other_day = faked[kOtherDay];
  const std::optional<PrintedNumber>& again = faked[kBaseAgain];
  if (!repeats_too_finely(real)) {
    if (follows_uneven_ticks(faked, 1)) return Response::kTime;
    if (follows_uneven_ticks(faked, -1) && !is_fixed_count(real)) return Response::kRate;
  }
  // Threads that read the clock in turn make a timer vary a little.
  if (base && again && std::isfinite(base->value) && !are_within(*base, *again, kLooseFit, 0))
    return Response::kUnsteady;
  const bool follows_date = base && other_day && std::isfinite(base->value) && *base != *other_day;
  // A time of day in single precision rounds a duration differently on another date.
  if (follows_date && !are_within(*base, *other_day, kLooseFit, 0)) return Response::kOtherwise;
  if (repeats_too_finely(real)) return Response::kOtherwise;
  if (follows_tick(faked, 1) || follows_tick(faked, 2)) return Response::kTime;
  if (follows_tick(faked, -1)) return is_fixed_count(real) ? Response::kOtherwise : Response::kRate;
  return !follows_date && is_ratio(faked, real) ? Response::kRatio : Response::kOtherwise;
}

}  // namespace assay
