#include "compare/steps/table_layout.h"

#include <algorithm>
#include <string>

#include "compare/steps/mask_mark.h"
#include "compare/steps/tables.h"

namespace assay {
namespace {

struct UnmaskedLine {
  std::string text;
  std::vector<Span> cells;  // one for each cell of the masked line
};

std::optional<UnmaskedLine> unmasked(MaskedLine line) {
  const ReadableLine readable(line.stored);
  const std::string_view text = readable.text();
  UnmaskedLine result;
  size_t at = 0;
  for (const Span& cell : table_cells(text, kReadableMark)) {
    std::string_view printed = cell.of(text);
    if (printed == kReadableMark) {
      if (line.masked.empty()) return std::nullopt;
      printed = take_masked(line.masked);
    }
    result.text += Span{at, cell.begin}.of(text);
    const auto blanks = std::ranges::find_if_not(printed, is_blank) - printed.begin();
    const size_t begin = result.text.size() + static_cast<size_t>(blanks);
    result.cells.push_back({begin, begin + trim(printed).size()});
    result.text += printed;
    at = cell.end;
  }
  return result;
}

// Whether tabs alone say which title a cell belongs to, however wide the cell is.
bool are_tab_separated(std::string_view titles, std::string_view row) {
  const auto fields_of = [](std::string_view line) {
    return split(line.substr(0, line.find_last_not_of(" \t") + 1), '\t');
  };
  const std::vector<std::string_view> fields = fields_of(titles);
  const auto has_wide_gap = [](std::string_view field) { return contains(trim(field), "  "); };
  return fields.size() > 1 && fields.size() == fields_of(row).size() &&
         std::ranges::none_of(fields, has_wide_gap);
}

// With a `field_width`, the text between two tabs starts at a multiple of it.
std::vector<CellPlace> places_in(const UnmaskedLine& line, std::optional<size_t> field_width) {
  const size_t stop = field_width.value_or(8);
  size_t at = 0;
  size_t column = 0;
  const auto column_at = [&](size_t offset) {
    for (; at < offset; ++at) {
      const char c = line.text[at];
      const bool is_padding = field_width && c == ' ' && column % stop == 0;
      const bool continues_letter = (c & 0xc0) == 0x80;
      if (c == '\t') {
        column += stop - column % stop;
      } else if (!is_padding && !continues_letter) {
        ++column;
      }
    }
    return column;
  };
  std::vector<CellPlace> places;
  for (const Span& cell : line.cells) {
    const std::string_view gap = Span{at, cell.begin}.of(line.text);
    const size_t begin = column_at(cell.begin);
    places.push_back(
        {{begin, column_at(cell.end)}, !places.empty() && (gap.empty() || gap == " ")});
  }
  return places;
}

}  // namespace

std::optional<TableLayout> layout_of(MaskedLine titles, MaskedLine row) {
  const std::optional<UnmaskedLine> above = unmasked(titles);
  const std::optional<UnmaskedLine> below = unmasked(row);
  if (!above || !below) return std::nullopt;
  std::optional<size_t> field_width;
  if (are_tab_separated(above->text, below->text))
    field_width = std::max(above->text.size(), below->text.size());
  return TableLayout{places_in(*above, field_width), places_in(*below, field_width)};
}

}  // namespace assay
