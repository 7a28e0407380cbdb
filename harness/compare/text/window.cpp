#include "compare/text/window.h"

#include <algorithm>

#include "base/encoding.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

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

DifferencePlace place_in(const BlockPair& blocks, OffsetPair place) {
  DifferencePlace found;
  const size_t begin = describe_line(LineCursor(blocks.expected), place.expected,
                                     found.expected_line, found.expected);
  describe_line(LineCursor(blocks.actual), place.actual, found.actual_line, found.actual);
  const std::string_view text = blocks.expected.text();
  const std::string_view line = text.substr(begin, text.find('\n', begin) - begin);
  found.column = column_of(line, place.expected - begin);
  if (text.empty() || blocks.actual.empty() || blocks.tables.empty()) return found;
  const uint64_t position = blocks.position + count_newlines(text.substr(0, begin));
  if (const TableCell cell = RowCells(blocks.tables, position, line).at(place.expected - begin);
      cell.field) {
    found.field = cell.field->name;
    found.index = cell.index;
  }
  return found;
}

void LineWindow::watch(const BlockPair& blocks, const std::optional<OffsetPair>& found,
                       LineComparer& comparer) {
  if (sides_.cut_short || (!first_ && !found)) return;
  LineCursor left(blocks.expected);
  LineCursor right(blocks.actual);
  uint64_t position = blocks.position;
  if (!first_) {
    first_ = place_in(blocks, *found);
    OffsetPair begin = {line_around(left.rest(), found->expected).begin,
                        line_around(right.rest(), found->actual).begin};
    for (size_t i = 0; i < kLinesBefore && begin.expected > 0 && begin.actual > 0; ++i) {
      begin = {line_around(left.rest(), begin.expected - 1).begin,
               line_around(right.rest(), begin.actual - 1).begin};
    }
    position += left.advance_to(begin.expected);
    right.advance_to(begin.actual);
  }
  while (!(left.at_end() && right.at_end())) {
    sides_.cut_short = std::max(sides_.expected.size(), sides_.actual.size()) >= kLines;
    if (sides_.cut_short) return;
    add_pair(left, right, position++, blocks.tables, comparer);
  }
}

// A pair that differs only below this window's level is shown as context.
void LineWindow::add_pair(LineCursor& expected, LineCursor& actual, uint64_t position,
                          const std::vector<TableRows>& tables, LineComparer& comparer) {
  const bool has_left = !expected.at_end();
  const bool has_right = !actual.at_end();
  const uint64_t left_number = expected.number();
  const uint64_t right_number = actual.number();
  const std::string_view left = has_left ? expected.take_line() : "";
  const std::string_view right = has_right ? actual.take_line() : "";

  const std::optional<OffsetPair> place =
      has_left && has_right ? comparer.first_difference(left, right, position, tables, level_)
                            : OffsetPair();
  const OffsetPair focus = place.value_or(OffsetPair());
  const std::hash<std::string_view> hash;
  if (has_left)
    sides_.expected.push_back({left_number, hash(left), excerpt_of(left, focus.expected)});
  if (has_right) {
    sides_.actual.push_back({right_number,
                             hash(place ? right : left) + (place && left == right && has_left),
                             excerpt_of(right, focus.actual)});
  }
}

std::optional<Evidence> LineWindow::evidence(Difference worst) const {
  if (!first_) return std::nullopt;
  return Evidence{*first_, diff_of(sides_, worst >= Difference::kText)};
}

}  // namespace assay
