#include "timing/timer.h"

#include <algorithm>
#include <cmath>

#include "compare/numbers/comma.h"
#include "compare/numbers/decimal.h"
#include "compare/numbers/token.h"
#include "compare/steps/mask_mark.h"
#include "compare/steps/normalizer.h"

namespace assay {
namespace {

std::string plain_time(std::string_view text, TimerReading& reading) {
  // A pattern such as ([\d.]+) also takes the full stop after a number.
  while (text.ends_with(',') || text.ends_with('.')) text.remove_suffix(1);
  const Comma comma = comma_in(text);
  reading.doubtful_comma |= comma == Comma::kEither;
  reading.decimal_comma |= comma == Comma::kDecimal;
  return with_decimal_point(text, comma);
}

double seconds_in(std::string_view printed) {
  static const std::vector<std::pair<double, std::vector<std::string_view>>> kUnits = {
      {1e-9, {"ns", "nsec", "nanosec", "nanosecond"}},
      {1e-6, {"us", "µs", "μs", "usec", "µsec", "μsec", "microsec", "microsecond"}},
      {1e-3, {"ms", "msec", "millisec", "millisecond"}},
      {1, {"s", "sec", "second"}},
      {60, {"min", "minute"}},
      {3600, {"h", "hr", "hour"}}};
  constexpr std::string_view kAround = " \t()[].,;:";
  std::string word = lower_case(printed);
  word.erase(word.find_last_not_of(kAround) + 1);
  word.erase(0, word.find_first_not_of(kAround));
  for (const auto& [seconds, spellings] : kUnits) {
    for (const std::string_view spelling : spellings) {
      if (word == spelling || word == std::string(spelling) + "s") return seconds;
    }
  }
  throw BadOutput(fmt::format("the timer's second group matched '{}', which is no unit of time",
                              one_line(printed, 60)));
}

// ([\d.]+) stops before the exponent of 9.5e-01, and would read ten times too much.
std::string_view with_exponent(std::string_view line, Span span) {
  static const Pattern exponent(R"(^[eEdD][-+]?\d+)");
  const std::vector<Span> found = exponent.captures(line.substr(span.end));
  return Span{span.begin, span.end + (found.empty() ? 0 : found[0].end)}.of(line);
}

void add_time(std::string_view captured, double scale, TimerReading& reading) {
  const std::string text = plain_time(trim(captured), reading);
  size_t at = 0;
  const Token token = next_token(text, at);
  // Anything beyond these is garbage, such as an unset variable, and ratios of it would overflow.
  const bool plausible = token.value == 0 || (token.value >= 1e-20 && token.value <= 1e30);
  if (!token.is_number() || at < text.size() || !plausible) {
    throw BadOutput(
        fmt::format("the timer matched '{}', which is not a time", one_line(captured, 60)));
  }
  ++reading.matches;
  reading.sum += scale * token.value;
  const int64_t place = finer_last_place(token.text, token.text).value_or(0);
  reading.resolution += scale * std::min(token.value, std::pow(10.0, static_cast<double>(place)));
}

void add_times(std::string_view line, const Pattern& pattern, bool reads_unit,
               TimerReading& reading) {
  const std::vector<Span> spans = pattern.captures(line);
  for (size_t i = 0; i < spans.size(); i += reads_unit ? 2 : 1) {
    const std::string_view unit = i + 1 < spans.size() ? spans[i + 1].of(line) : "";
    add_time(with_exponent(line, spans[i]), reads_unit ? seconds_in(unit) : 1, reading);
  }
}

}  // namespace

void read_timer(ByteSource& source, const Timer& timer, TimerReading& reading) {
  const Pattern pattern(timer.match);
  ScopeTracker scope(timer.scope);
  Normalizer().for_each_block(source, [&](const Lines& lines) {
    LineFinder finder(pattern, lines.text());
    for (const auto& part : scope.parts_of(lines.text())) {
      for (auto found = finder.next(part.lines.begin, part.lines.end); found;
           found = finder.next(found->end, part.lines.end)) {
        const ReadableLine line(without_newline(lines.text(), *found));
        add_times(line.text(), pattern, timer.reads_unit, reading);
      }
    }
    return true;
  });
}

}  // namespace assay
