#include "judge/expectations.h"

#include <algorithm>
#include <cmath>

#include "compare/diff.h"
#include "compare/numbers/comma.h"
#include "compare/numbers/decimal.h"
#include "compare/numbers/token.h"
#include "compare/steps/mask_mark.h"
#include "compare/steps/normalizer.h"

namespace assay {
namespace {

// ([\d.]+) stops before the exponent of 2.5e+08 and after the sign, so the number around it is
// read.
std::string number_around(std::string_view line, Span captured) {
  Span whole = captured;
  for (size_t at = 0; at < line.size();) {
    const Token token = next_token(line, at);
    const Span span = {at - token.text.size(), at};
    if (token.is_number() && span.begin < captured.end && span.end > captured.begin)
      whole = {std::min(whole.begin, span.begin), std::max(whole.end, span.end)};
  }
  // What stands before a comma may be only the start of the number, as the 0 of "0,25" is.
  const std::string_view with_comma = leading_comma_number(trim(line.substr(whole.begin)));
  if (with_comma.size() > trim(whole.of(line)).size()) return std::string(with_comma);
  return std::string(trim(whole.of(line)));
}

void find_last_value(const Pattern& pattern, std::string_view text,
                     std::optional<std::string>& value) {
  LineFinder finder(pattern, text);
  std::optional<Span> last;
  while (const auto line = finder.next(last ? last->end : 0, text.size())) last = line;
  if (!last) return;
  const ReadableLine line(without_newline(text, *last));
  const std::vector<Span> captures = pattern.captures(line.text());
  value = captures.empty() ? "" : number_around(line.text(), captures.back());
}

std::optional<std::string> why_out_of_bounds(std::string_view text, const ExpectedValue& expected) {
  size_t at = 0;
  const Token token = next_token(text, at);
  const bool is_whole = text.find_first_not_of(".,;:)]%", at) == std::string_view::npos;
  if (!token.is_number() || !is_whole || !std::isfinite(token.value)) return "not a finite number";
  if (expected.below && token.value >= *expected.below)
    return fmt::format("not below {}", *expected.below);
  if (expected.above && token.value <= *expected.above)
    return fmt::format("not above {}", *expected.above);
  return std::nullopt;
}

// "of the order of 1e-3 ". It goes into the signature, so that a pin for a near miss does not cover
// a wild one.
std::string order_of(std::string_view text) {
  size_t at = 0;
  const Token token = next_token(text, at);
  if (!token.is_number() || !std::isnormal(token.value)) return "";
  return fmt::format("of the order of {}1e{} ", token.value < 0 ? "-" : "",
                     static_cast<int>(std::floor(std::log10(std::abs(token.value)))));
}

std::string describe_line(const Lines& lines, Span line, const std::string& output) {
  LineCursor cursor(lines);
  cursor.advance_to(line.begin);
  return fmt::format("{}:{}: {}", output, cursor.number(),
                     trim(excerpt_of(without_newline(lines.text(), line), 0)));
}

}  // namespace

ExpectationCheck::ExpectationCheck(const ExpectSpec& expect) {
  for (const std::string& pattern : expect.match) unmatched_.emplace_back(pattern);
  for (const std::string& pattern : expect.forbid) forbidden_.emplace_back(pattern);
  for (const ExpectedValue& value : expect.values) values_.push_back({value, Pattern(value.match)});
}

bool ExpectationCheck::any_unmatched() const {
  return std::ranges::any_of(unmatched_, [](const auto& pattern) { return pattern.has_value(); });
}

void ExpectationCheck::look_at(const std::string& output, ByteSource& source) {
  std::vector<std::optional<std::string>> last(values_.size());
  Normalizer().for_each_block(source, [&](const Lines& lines) {
    const std::string_view text = lines.text();
    for (size_t i = 0; i < values_.size(); ++i) find_last_value(values_[i].pattern, text, last[i]);
    for (std::optional<Pattern>& pattern : unmatched_) {
      if (pattern && LineFinder(*pattern, text).next(0, text.size())) pattern.reset();
    }
    for (const Pattern& pattern : forbidden_) {
      const auto line = LineFinder(pattern, text).next(0, text.size());
      if (!line || forbidden_line_) continue;
      gist_ = fmt::format("printed a line that matches the forbidden '{}'", pattern.source());
      forbidden_line_ = fmt::format("{} ({})", gist_, describe_line(lines, *line, output));
    }
    return needs_more();
  });
  // Outputs have no order among them, so the last match in each must hold.
  for (size_t i = 0; i < values_.size(); ++i) {
    if (!last[i]) continue;
    values_[i].was_found = true;
    const auto why = why_out_of_bounds(*last[i], values_[i].expected);
    if (!why || wrong_value_ || forbidden_line_) continue;
    const std::string rest =
        fmt::format("for '{}' in {}, which is {}", values_[i].expected.match, output, *why);
    gist_ = fmt::format("printed a value {}{}", order_of(*last[i]), rest);
    wrong_value_ = fmt::format("printed '{}' {}", one_line(*last[i], 60), rest);
  }
}

std::optional<std::string> ExpectationCheck::broken() const {
  if (forbidden_line_) return forbidden_line_;
  if (wrong_value_) return wrong_value_;
  for (const Value& value : values_) {
    if (!value.was_found)
      return fmt::format("printed no line that matches '{}'", value.expected.match);
  }
  for (const std::optional<Pattern>& pattern : unmatched_) {
    if (pattern) return fmt::format("printed no line that matches '{}'", pattern->source());
  }
  return std::nullopt;
}

std::optional<std::string> find_line(const Pattern& pattern, const std::string& output,
                                     ByteSource& source) {
  std::optional<std::string> found;
  try {
    Normalizer().for_each_block(source, [&](const Lines& lines) {
      if (const auto line = LineFinder(pattern, lines.text()).next(0, lines.text().size()))
        found = describe_line(lines, *line, output);
      return !found;
    });
  } catch (const BadOutput&) {
    // Binary data has no lines to match.
  }
  return found;
}

}  // namespace assay
