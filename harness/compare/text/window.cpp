#include "compare/text/window.h"

#include <algorithm>

#include "base/encoding.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

constexpr size_t kWindowLines = 40;
constexpr size_t kLinesBefore = 2;

// Describes the line that holds `offset`, and returns where it starts.
size_t describe_line(LineCursor cursor, size_t offset, std::optional<uint64_t>& number,
                     std::optional<std::string>& text) {
  if (cursor.at_end()) return 0;
  const size_t begin = line_around(cursor.rest(), offset).begin;
  cursor.advance_to(begin);
  number = cursor.number();
  text = excerpt_of(cursor.take_line(), offset - begin);
  return begin;
}

}  // namespace

uint64_t column_of(std::string_view line, size_t offset) {
  const bool utf8 = is_utf8(line.substr(0, line.find('\n')));
  if (utf8) offset = character_start(line, offset);
  uint64_t column = 1;
  for (size_t at = 0; at < offset; at += line[at] == kEscape ? 2 : 1) {
    column += !utf8 || (line[at] & 0xc0) != 0x80;
  }
  return column;
}

void Window::watch(const Lines& expected, const Lines& actual, const std::optional<Place>& found,
                   const LineComparer& comparer) {
  if (sides_.cut_short || (!first_ && !found)) return;
  LineCursor left(expected);
  LineCursor right(actual);
  if (!first_) open(left, right, *found);
  while (!(left.at_end() && right.at_end())) {
    sides_.cut_short = std::max(sides_.expected.size(), sides_.actual.size()) >= kWindowLines;
    if (sides_.cut_short) return;
    add_pair(left, right, comparer);
  }
}

void Window::open(LineCursor& expected, LineCursor& actual, Place found) {
  FirstDifference& first = first_.emplace();
  Place begin = {describe_line(expected, found.expected, first.expected_line, first.expected),
                 describe_line(actual, found.actual, first.actual_line, first.actual)};
  first.column = column_of(expected.rest().substr(begin.expected), found.expected - begin.expected);
  for (size_t i = 0; i < kLinesBefore && begin.expected > 0 && begin.actual > 0; ++i) {
    begin = {line_around(expected.rest(), begin.expected - 1).begin,
             line_around(actual.rest(), begin.actual - 1).begin};
  }
  expected.advance_to(begin.expected);
  actual.advance_to(begin.actual);
}

// A pair that differs only below this window's level is shown as context.
void Window::add_pair(LineCursor& expected, LineCursor& actual, const LineComparer& comparer) {
  const bool has_left = !expected.at_end();
  const bool has_right = !actual.at_end();
  const uint64_t left_number = expected.number();
  const uint64_t right_number = actual.number();
  const std::string_view left = has_left ? expected.take_line() : "";
  const std::string_view right = has_right ? actual.take_line() : "";

  std::optional<Place> place;
  if (!has_left || !has_right) {
    place = Place();
  } else if (Tally ignored; left != right) {
    place = comparer.compare_lines(left, right, 0, ignored).first[level_];
  }
  const Place focus = place.value_or(Place());
  const std::hash<std::string_view> hash;
  if (has_left)
    sides_.expected.push_back({left_number, hash(left), excerpt_of(left, focus.expected)});
  if (has_right) {
    sides_.actual.push_back(
        {right_number, hash(place ? right : left), excerpt_of(right, focus.actual)});
  }
}

std::optional<Evidence> Window::evidence(Difference worst) const {
  if (!first_) return std::nullopt;
  return Evidence{*first_, diff_of(sides_, worst >= Difference::kText)};
}

}  // namespace assay
