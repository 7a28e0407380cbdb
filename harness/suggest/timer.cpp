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
  size_t lines = 0;
};

int timer_merit(const LineValue& value, bool moved) {
  if (words(Words::kAside).matches(value.label) && value.meaning.noise == NoiseKind::kTime)
    return 0;
  const int subject = words(Words::kComputation).matches(value.label) ? 3
                      : words(Words::kWhole).matches(value.label)     ? 2
                                                                      : 1;
  return subject + (moved ? 4 : 0) + (value.meaning.noise == NoiseKind::kTime ? 8 : 0);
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
      const bool measures =
          value.meaning.noise == NoiseKind::kTime || value.meaning.noise == NoiseKind::kRate;
      if (!measures || !value.is_number() || !value.heading.empty()) continue;
      // "Sort: 12 ms" names what was timed; a sentence with a time in it may not.
      const bool is_named =
          value.unit_size > 0 && !value.label.empty() && std::ranges::count(value.label, ' ') < 3;
      if (value.meaning.certainty == Certainty::kIfMoving && !is_named) continue;
      if (significant_digits(value.span.of(text)) == 0) continue;
      // A speedup is a ratio, so a wrong guess at the unit does not change it.
      const TimerUnit unit = value.meaning.unit.value_or(
          contains(value.span.of(text), ".") ? TimerUnit::kSeconds : TimerUnit::kTicks);
      Timer timer = {pattern_of(text, line.read.values, {place}, Reach::kLastCapture).text(), unit};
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
