#include "suggest/noise/line_pattern.h"

#include <algorithm>

#include "compare/steps/mask_mark.h"
#include "compare/steps/pattern.h"

namespace assay {
namespace {

std::string open_blanks(std::string_view blanks, bool may_vanish) {
  return std::string(blanks.find_first_not_of(' ') == std::string_view::npos ? " " : "\\s") +
         (may_vanish ? "*" : "+");
}

// Padding beside a value changes with its width, and after a colon it can vanish.
std::string literal_pattern(std::string_view text, bool after_value, bool before_value) {
  std::string pattern;
  for (size_t at = 0; at < text.size();) {
    size_t end = at + 1;
    if (is_blank(text[at])) {
      while (end < text.size() && is_blank(text[end])) ++end;
      const std::string_view blanks = Span{at, end}.of(text);
      const bool pads = before_value && end == text.size();
      const bool aligns = after_value && at == 0 && text.substr(end).starts_with('|');
      const bool follows_mark = at > 0 && contains(":=(|[,", text.substr(at - 1, 1));
      pattern +=
          blanks == " " && !pads && !aligns ? " " : open_blanks(blanks, pads && follows_mark);
    } else if (text.substr(at).starts_with(kReadableMark)) {
      pattern += '.';
      end = at + kReadableMark.size();
    } else {
      constexpr size_t kRuler = 4;
      const size_t run_end = std::min(text.find_first_not_of(text[at], at), text.size());
      pattern += pattern_for(text.substr(at, 1));
      if (run_end - at >= kRuler && contains("-=_*#.~", text.substr(at, 1))) {
        pattern += '+';
        end = run_end;
      }
    }
    at = end;
  }
  return pattern;
}

// \S+ also takes the "inf" that a rate becomes when a time reads zero.
std::string value_pattern(std::string_view line, const LineValue& value) {
  if (!value.is_number()) return value.shape;
  if (value.is_index) return "\\d+";
  // At the start of a line it would take the titles of a table too.
  const bool is_first = trim(line.substr(0, value.span.begin)).empty();
  if (!is_first && (value.span.end == line.size() || is_blank(line[value.span.end]))) return "\\S+";
  if (contains(value.span.of(line), ",")) return "[\\d.,]+";
  return contains(value.span.of(line), "E") ? "[\\d.E+-]+" : "[\\d.e+-]+";
}

}  // namespace

LinePattern pattern_of(std::string_view line, const std::vector<LineValue>& values,
                       const std::vector<size_t>& captured, PatternExtent extent) {
  const size_t count = extent == PatternExtent::kWholeLine ? values.size() : captured.back() + 1;
  const size_t first_value = values.empty() ? line.size() : values[0].span.begin;
  const std::string_view words = trim(line.substr(0, first_value));
  size_t at = words.empty() ? first_value : static_cast<size_t>(words.data() - line.data());

  LinePattern pattern;
  if (at > 0 || words.empty()) pattern.indent = open_blanks(line.substr(0, at), words.empty());
  const std::string_view label = words.substr(0, words.find_last_not_of(" \t:=|") + 1);
  pattern.label = literal_pattern(label, false, false);
  at += label.size();
  if (label.size() < words.size()) {
    const size_t mark = line.find_first_not_of(" \t", at);
    if (mark > at) pattern.gap = open_blanks(Span{at, mark}.of(line), true);
    at = mark;
  }

  for (size_t i = 0; i < count; ++i) {
    const LineValue& value = values[i];
    pattern.rest += literal_pattern(Span{at, value.span.begin}.of(line), i > 0, true);
    const std::string shape = value_pattern(line, value);
    pattern.rest += std::ranges::binary_search(captured, i) ? "(" + shape + ")" : shape;
    at = value.span.end;
  }
  if (extent == PatternExtent::kLastCapture) {
    pattern.rest += literal_pattern(line.substr(at, values[count - 1].unit_size), true, false);
    return pattern;
  }
  const std::string_view end = line.substr(at);
  const std::string_view kept = end.substr(0, end.find_last_not_of(" \t") + 1);
  pattern.rest += literal_pattern(kept, count > 0, false);
  if (kept.size() < end.size()) pattern.rest += open_blanks(end.substr(kept.size()), true);
  pattern.rest += '$';
  return pattern;
}

std::string pattern_of_kind(std::string_view line) {
  return pattern_of(line, values_on(line), {}, PatternExtent::kWholeLine).text();
}

std::string any_of_patterns(const std::vector<std::string>& patterns) {
  return patterns.size() == 1 ? patterns[0] : "(?:" + join(patterns, "|") + ")";
}

}  // namespace assay
