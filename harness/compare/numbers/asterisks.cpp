#include "compare/numbers/asterisks.h"

#include <algorithm>

#include "base/text.h"

namespace assay {
namespace {

// A run of three may also mark a significant result. A run that is longer than any number's format
// is a dividing line.
constexpr size_t kNarrowestField = 3;
constexpr size_t kWidestField = 30;

bool is_letter_or_digit(char c) { return is_letter(c) || is_digit(c); }

// Whether a run of `width` asterisks between `before` and `after` is an overflowed number. The line
// has no frame of asterisks, and there is text on at least one side.
bool stands_for_a_number(std::string_view before, size_t width, std::string_view after) {
  constexpr size_t kLongestUnit = 16;
  const bool number_follows = !after.empty() && contains("0123456789+-.", after.substr(0, 1));
  const bool number_precedes = !before.empty() && is_digit(before.back());
  if (number_precedes && number_follows) return true;
  if (width == kNarrowestField || width > kWidestField) return false;
  if (before.empty())
    return after.find_first_not_of("0123456789+-.eEdD* \t") == std::string_view::npos;
  const bool only_a_unit_follows = after.size() <= kLongestUnit && !contains(after, " ");
  return number_precedes || number_follows || only_a_unit_follows;
}

}  // namespace

bool is_overflowed_row(std::string_view text, Span line) {
  const auto without_end = [](std::string_view row) { return row.substr(0, row.find('\n')); };
  const std::string_view row = without_end(line.of(text));
  if (row.find_first_not_of("* ") != std::string_view::npos) return false;
  const auto is_alike = [&](std::string_view other) {
    return other.size() == row.size() && contains(other, ".") && is_digit(other.back()) &&
           other.find_first_not_of("0123456789+-.eEdD ") == std::string_view::npos;
  };
  const std::string_view above = text.substr(0, std::max<size_t>(line.begin, 1) - 1);
  return is_alike(above.substr(above.rfind('\n') + 1)) ||
         is_alike(without_end(text.substr(std::min(line.begin + row.size() + 1, text.size()))));
}

std::optional<size_t> find_overflowed_field(std::string_view line) {
  const auto text_begin =
      static_cast<size_t>(std::ranges::find_if(line, is_letter_or_digit) - line.begin());
  if (text_begin == line.size()) return std::nullopt;
  const size_t text_end =
      line.rend() - std::find_if(line.rbegin(), line.rend(), is_letter_or_digit);
  const bool has_frame = line.find('*') < text_begin;
  if (has_frame && line.rfind('*') < text_begin) {
    const std::string_view row = trim(line);
    const size_t width = row.find_first_not_of('*');
    if (width < kNarrowestField || !stands_for_a_number("", width, trim(row.substr(width))))
      return std::nullopt;
    return line.find('*');
  }
  for (size_t end = text_begin, begin = 0; (begin = line.find('*', end)) < line.size();) {
    end = std::min(line.find_first_not_of('*', begin), line.size());
    const bool closes_frame = has_frame && begin >= text_end && line.find('*', end) > line.size();
    if (end - begin < kNarrowestField || closes_frame) continue;
    const std::string_view before = trim(line.substr(0, begin));
    const bool has_label = (before.ends_with('=') && !before.ends_with("==")) ||
                           (before.ends_with(':') && end - begin <= kWidestField);
    if (has_label) return begin;
    if (!has_frame && stands_for_a_number(before, end - begin, trim(line.substr(end))))
      return begin;
  }
  return std::nullopt;
}

}  // namespace assay
