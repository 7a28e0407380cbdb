#include "compare/steps/table_layout.h"

#include <algorithm>
#include <optional>
#include <string>

#include "base/encoding.h"
#include "compare/steps/mask_mark.h"
#include "compare/steps/tables.h"

namespace assay {
namespace {

struct UnmaskedLine {
  std::string text;
  std::vector<CellPlace> cells;  // in bytes of that text, one for each cell of the masked line
};

bool is_plain_number(std::string_view cell) {
  return std::ranges::any_of(cell, is_digit) &&
         cell.find_first_not_of("0123456789.+-eEdD") == std::string_view::npos;
}

std::optional<UnmaskedLine> unmasked(MaskedLine line) {
  const ReadableLine readable(line.stored);
  const std::string_view text = readable.text();
  UnmaskedLine result;
  size_t at = 0;
  for (const Span& cell : table_cells(text, kReadableMark)) {
    std::string_view printed = cell.of(text);
    const bool is_masked = printed == kReadableMark;
    if (is_masked) {
      if (line.masked.empty()) return std::nullopt;
      printed = take_masked(line.masked);
    }
    result.text += Span{at, cell.begin}.of(text);
    const auto blanks = std::ranges::find_if_not(printed, is_blank) - printed.begin();
    const size_t begin = result.text.size() + static_cast<size_t>(blanks);
    result.cells.push_back({.columns = {begin, begin + trim(printed).size()},
                            .is_masked = is_masked,
                            .is_plain_number = is_plain_number(trim(printed))});
    result.text += printed;
    at = cell.end;
  }
  result.text += text.substr(at);
  return result;
}

enum class Tabs {
  kStops,       // every eight columns, as on a terminal
  kSeparators,  // each starts a field, which may be empty
  kGaps,        // one or more start a field
};

Tabs tabs_of(std::string_view titles, std::string_view row) {
  const auto is_filled = [](std::string_view field) { return !trim(field).empty(); };
  const auto has_wide_gap = [](std::string_view field) { return contains(trim(field), "  "); };
  std::vector<std::string_view> above = split(titles, '\t');
  const std::vector<std::string_view> below = split(row, '\t');
  const auto named = std::ranges::count_if(above, is_filled);
  if (named < 2 || std::ranges::any_of(above, has_wide_gap)) return Tabs::kStops;
  if (named == std::ranges::count_if(below, is_filled)) return Tabs::kGaps;
  // Either line may end with a tab of its own.
  const auto last = std::find_if(above.rbegin(), above.rend(), is_filled);
  const auto needed = static_cast<size_t>(above.rend() - last);
  return below.size() == needed || below.size() == needed + 1 ? Tabs::kSeparators : Tabs::kStops;
}

struct Ruler {
  Tabs tabs;
  size_t stop;  // between fields, wider than any of them
  bool counts_letters;

  size_t after(char c, size_t column) const {
    const bool starts_field = tabs != Tabs::kStops && column % stop == 0;
    if (c == '\t')
      return starts_field && tabs == Tabs::kGaps ? column : column + stop - column % stop;
    const bool continues_letter = counts_letters && (c & 0xc0) == 0x80;
    return continues_letter || (starts_field && c == ' ') ? column : column + 1;
  }
};

std::vector<CellPlace> places_in(const UnmaskedLine& line, const Ruler& ruler) {
  size_t at = 0;
  size_t column = 0;
  const auto column_at = [&](size_t offset) {
    for (; at < offset; ++at) column = ruler.after(line.text[at], column);
    return column;
  };
  std::vector<CellPlace> places = line.cells;
  for (CellPlace& place : places) {
    const std::string_view gap = Span{at, place.columns.begin}.of(line.text);
    place.follows_closely = &place != &places.front() && (gap.empty() || gap == " ");
    const size_t begin = column_at(place.columns.begin);
    place.columns = {begin, column_at(place.columns.end)};
  }
  return places;
}

// The last title of a field stands over all that is left of it.
void fill_fields(std::vector<CellPlace>& titles, size_t stop) {
  for (size_t i = 0; i < titles.size(); ++i) {
    const size_t end = (titles[i].columns.begin / stop + 1) * stop;
    if (i + 1 == titles.size() || titles[i + 1].columns.begin >= end) titles[i].columns.end = end;
  }
}

}  // namespace

std::vector<TableLayout> layouts_of(MaskedLine titles, MaskedLine row) {
  const std::optional<UnmaskedLine> above = unmasked(titles);
  const std::optional<UnmaskedLine> below = unmasked(row);
  if (!above || !below) return {};
  const Tabs tabs = tabs_of(above->text, below->text);
  const size_t stop =
      tabs == Tabs::kStops ? 8 : 1 + std::max(above->text.size(), below->text.size());
  std::vector<TableLayout> layouts;
  for (const bool counts_letters : {true, false}) {
    const Ruler ruler = {tabs, stop, counts_letters};
    layouts.push_back({places_in(*above, ruler), places_in(*below, ruler)});
    if (tabs != Tabs::kStops) fill_fields(layouts.back().titles, stop);
    if (is_ascii(above->text) && is_ascii(below->text)) break;
  }
  return layouts;
}

}  // namespace assay
