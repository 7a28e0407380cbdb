#include "compare/steps/table_line.h"

#include <algorithm>
#include <array>
#include <utility>

#include "compare/numbers/token.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

bool starts_fused_number(std::string_view line, size_t begin, size_t at) {
  if (line[at] != '-' || !is_digit(line[at - 1])) return false;
  const size_t point = line.find_first_not_of("0123456789", at + 1);
  return point < line.size() && line[point] == '.' && contains(Span{begin, at}.of(line), ".");
}

void add_table_cells(std::string_view line, std::string_view mark, std::vector<Span>& cells) {
  const auto is_mark = [&](size_t at) {
    return line[at] == mark[0] && line.substr(at).starts_with(mark);
  };
  // In a stored line, the second byte of a printed kEscape starts no mark.
  const auto after = [&](size_t at) {
    return std::min(line.size(), at + (line[at] == kEscape && mark[0] == kEscape ? 2 : 1));
  };
  for (size_t at = 0; at < line.size();) {
    const size_t begin = std::exchange(at, after(at));
    if (is_blank(line[begin])) continue;
    if (is_mark(begin)) {
      at = begin + mark.size();
    } else {
      while (at < line.size() && !is_blank(line[at]) && !is_mark(at) &&
             !starts_fused_number(line, begin, at))
        at = after(at);
    }
    cells.push_back({begin, at});
  }
}

bool holds_a_number(std::string_view cell) {
  if (is_letter(cell[0]) && !contains("nNiI", cell.substr(0, 1))) return false;
  // "(0.25)" is a value, and the "(1)" of "Energy (1)" is not.
  const size_t start = cell.find_first_not_of("([|*<>~");
  if (start > 0 && contains(cell, ".")) cell.remove_prefix(start);
  size_t at = 0;
  const Token token = next_token(cell, at);
  // A title may start with a digit, as "1/T" does.
  return token.is_number() &&
         (at == cell.size() || std::ranges::none_of(cell, is_letter) || contains(token.text, "."));
}

CellKind kind_of_cell(std::string_view cell) {
  constexpr std::array<std::string_view, 6> kMissing = {"-", "--", "---", "n/a", "N/A", "NA"};
  if (cell == kStoredMark) return CellKind::kMasked;
  if (holds_a_number(cell)) return CellKind::kNumber;
  if (cell.size() > 2 && cell.find_first_not_of('*') == std::string_view::npos)
    return CellKind::kMissing;
  if (cell.size() <= 3 && std::ranges::count(kMissing, cell) > 0) return CellKind::kMissing;
  // Greek letters start with one of these two bytes.
  const auto is_of_word = [](char c) { return is_letter(c) || c == '\xce' || c == '\xcf'; };
  return std::ranges::any_of(cell, is_of_word) ? CellKind::kWord : CellKind::kPunctuation;
}

size_t count_characters(std::string_view utf8) {
  return static_cast<size_t>(
      std::ranges::count_if(utf8, [](char c) { return (c & 0xc0) != 0x80; }));
}

}  // namespace

std::vector<Span> table_cells(std::string_view line, std::string_view mark) {
  std::vector<Span> cells;
  add_table_cells(line, mark, cells);
  return cells;
}

std::optional<RowLayout> layout_of(std::string_view stored, std::string_view masked) {
  const ReadableLine readable(stored);
  const std::string_view text = readable.text();
  RowLayout layout = {.has_tabs = contains(text, "\t") || contains(masked, "\t")};
  std::string gap;
  size_t column = 0;
  size_t at = 0;
  for (const Span& cell : table_cells(text, kReadableMark)) {
    std::string_view printed = cell.of(text);
    const bool is_masked = printed == kReadableMark;
    if (is_masked && masked.empty()) return std::nullopt;
    if (is_masked) printed = take_masked(masked);
    const auto blanks =
        static_cast<size_t>(std::ranges::find_if_not(printed, is_blank) - printed.begin());
    const std::string_view value = trim(printed);
    gap.append(Span{at, cell.begin}.of(text)).append(printed.substr(0, blanks));
    const size_t begin = column + gap.size();
    column = begin + count_characters(value);
    const bool follows_closely = !layout.cells.empty() && (gap.empty() || gap == " ");
    layout.cells.push_back({{begin, column}, follows_closely, is_masked});
    gap = printed.substr(blanks + value.size());
    at = cell.end;
  }
  return layout;
}

void TableLine::read(std::string_view line) {
  stored = line;
  cells.clear();
  kinds.clear();
  numbers = figures = words = most_figures_in_a_row = 0;
  add_table_cells(line, kStoredMark, cells);
  size_t in_a_row = 0;
  for (const Span& cell : cells) {
    const CellKind kind = kinds.emplace_back(kind_of_cell(cell.of(line)));
    numbers += kind == CellKind::kNumber;
    figures += is_figure(kind);
    words += kind == CellKind::kWord;
    in_a_row = kind == CellKind::kWord ? 0 : in_a_row + is_figure(kind);
    most_figures_in_a_row = std::max(most_figures_in_a_row, in_a_row);
  }
}

bool TableLine::is_spaced() const {
  return contains(trim(stored), "  ") || contains(trim(stored), "\t");
}

}  // namespace assay
