#include "timing/timer.h"

#include <algorithm>
#include <cmath>

#include "compare/numbers/decimal.h"
#include "compare/numbers/token.h"
#include "compare/steps/mask_mark.h"
#include "compare/steps/normalizer.h"

namespace assay {
namespace {

std::string without_digit_commas(std::string_view text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool separates = text[at] == ',' && at > 0 && at + 1 < text.size() &&
                           is_digit(text[at - 1]) && is_digit(text[at + 1]);
    if (!separates) plain += text[at];
  }
  return plain;
}

// ([\d.]+) stops before the exponent of 9.5e-01, and would read ten times too much.
std::string_view with_exponent(std::string_view line, Span span) {
  static const Pattern exponent(R"(^[eEdD][-+]?\d+)");
  const std::vector<Span> found = exponent.captures(line.substr(span.end));
  return Span{span.begin, span.end + (found.empty() ? 0 : found[0].end)}.of(line);
}

void add_time(std::string_view captured, TimerReading& reading) {
  const std::string text = without_digit_commas(trim(captured));
  size_t at = 0;
  const Token token = next_token(text, at);
  // A pattern such as ([\d.]+) also takes the full stop after a number.
  const bool whole = text.find_first_not_of(".,", at) == std::string::npos;
  // Anything beyond these is garbage, such as an unset variable, and ratios of it would overflow.
  const bool plausible = token.value == 0 || (token.value >= 1e-20 && token.value <= 1e30);
  if (!token.is_number() || !whole || !plausible) {
    throw BadOutput(
        fmt::format("the timer matched '{}', which is not a time", one_line(captured, 60)));
  }
  ++reading.matches;
  reading.sum += token.value;
  const int64_t place = finer_last_place(token.text, token.text).value_or(0);
  reading.resolution += std::min(token.value, std::pow(10.0, static_cast<double>(place)));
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
        for (const Span& span : pattern.captures(line.text()))
          add_time(with_exponent(line.text(), span), reading);
      }
    }
    return true;
  });
}

}  // namespace assay
