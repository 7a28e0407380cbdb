#include "suggest/timer.h"

#include <algorithm>
#include <map>

#include "compare/steps/pattern.h"
#include "suggest/noise/line_pattern.h"
#include "suggest/noise/words.h"

namespace assay {
namespace {

struct TimerOffer {
  Timer timer;
  int merit = 0;
  size_t lines = 0;  // how many noisy lines the timer's pattern was made from
};

// 3 for a label such as "kernel", 2 for one such as "total", and 1 for any other.
int merit_of_label(const std::string& label) {
  if (words(Vocabulary::kComputation).matches(label)) return 3;
  return words(Vocabulary::kWhole).matches(label) ? 2 : 1;
}

// A time outranks a rate, then a value that moved outranks a guess, and then the label decides. The
// time of a side task, such as reading the input, gets 0 and is never offered.
int timer_merit(const LineValue& value, bool moved) {
  constexpr int kMeritOfMoving = 4;
  constexpr int kMeritOfTime = 8;
  const bool is_time = value.meaning.noise == NoiseKind::kTime;
  if (is_time && words(Vocabulary::kSideTask).matches(value.label)) return 0;
  return merit_of_label(value.label) + (moved ? kMeritOfMoving : 0) + (is_time ? kMeritOfTime : 0);
}

}  // namespace

std::optional<Timer> suggest_timer(const RunLines& first_run, const RunLines& raw,
                                   const std::vector<NoisyLine>& noisy) {
  std::map<std::string, TimerOffer> offers;
  for (const NoisyLine& line : noisy) {
    if (line.run > 0) break;
    const std::string& text = first_run[line.index];
    for (const size_t place : line.hidden) {
      LineValue value = line.read.values[place];
      if (!value.meaning.is_measurement() || !value.is_number() || !value.heading.empty()) continue;
      // "Sort: 12 ms" names what was timed; a sentence with a time in it may not.
      const bool is_named =
          value.unit_size > 0 && !value.label.empty() && std::ranges::count(value.label, ' ') < 3;
      if (value.meaning.certainty == Certainty::kIfMoving && !is_named) continue;
      if (significant_digits(value.span.of(text)) == 0) continue;
      // A speedup is a ratio, so a wrong guess at the unit does not change it.
      const TimerUnit unit = value.meaning.unit.value_or(
          contains(value.span.of(text), ".") ? TimerUnit::kSeconds : TimerUnit::kTicks);
      Timer timer = {
          pattern_of(text, line.read.values, {place}, PatternExtent::kLastCapture).text(), unit};
      if (line.read.under_label) {
        timer.scope = {pattern_of_kind(line.read.heading), "\\d"};
        value.label = phrase_of(line.read.heading);
      }
      TimerOffer& offer = offers[timer.scope.from.value_or("") + timer.match];
      offer = {timer, timer_merit(value, line.moved), offer.lines + 1};
    }
  }
  std::vector<TimerOffer> ranked;
  ranked.reserve(offers.size());
  for (const auto& [key, offer] : offers) ranked.push_back(offer);
  std::ranges::stable_sort(ranked, std::greater(), &TimerOffer::merit);
  for (const TimerOffer& offer : ranked) {
    if (offer.merit == 0 || pattern_problem(offer.timer.match)) continue;
    // Matches are summed, so the pattern must take no other line.
    const Pattern pattern(offer.timer.match);
    const auto matched = static_cast<size_t>(
        std::ranges::count_if(raw, [&](const std::string& line) { return pattern.matches(line); }));
    if (offer.timer.scope.from ? matched >= offer.lines : matched == offer.lines)
      return offer.timer;
  }
  return std::nullopt;
}

}  // namespace assay
