#include "report/terminal/comparison.h"

#include <algorithm>

#include "base/error.h"
#include "report/comparison_text.h"
#include "report/diff_window.h"
#include "report/field_table.h"
#include "report/terminal/layout.h"

namespace assay {
namespace {

std::string paint_diff_row(const DiffRow& row, const Palette& palette) {
  std::string text = fmt::format("{} ", name_of(row.sign));
  for (const TextPiece& piece : row.pieces) {
    text += piece.marked ? palette.marked(piece.text) : piece.text;
  }
  if (row.sign == DiffSign::kContext) return text;
  return row.sign == DiffSign::kRemoved ? palette.bad(text) : palette.good(text);
}

void add_diff(std::string& text, const Comparison& comparison, size_t most, const Palette& palette,
              size_t indent) {
  const DiffWindow window = window_of(comparison, most);
  const DifferencePlace first = comparison.first.value_or(DifferencePlace());
  const bool has_lines =
      first.expected_line || first.actual_line || (!first.index && first.field.empty());
  std::string name = one_line(first.output, 60);
  if (!has_lines && !first.field.empty()) name += " " + one_line(first.field, 60);
  std::vector<std::string> places;
  size_t width = 0;
  for (const DiffRow& row : window.rows) {
    const std::string place = has_lines ? fmt::format("{}{}", name.empty() ? "" : ":", row.line)
                                        : describe_coordinates(first, row.line);
    places.push_back(std::exchange(name, "") + place);
    width = std::max(width, places.back().size());
  }
  for (size_t i = 0; i < window.rows.size(); ++i) {
    add_line(text, indent,
             palette.faint(fmt::format("{:>{}}  ", places[i], width)) +
                 paint_diff_row(window.rows[i], palette));
    const std::string carets = palette.enabled() ? "" : carets_under(window.rows[i], window);
    if (!carets.empty()) add_line(text, indent + width + 4, carets);
  }
  if (window.left_out > 0) add_line(text, indent + width + 2, palette.faint("…"));
}

}  // namespace

void add_comparison(std::string& text, const Comparison& comparison, std::string_view legend,
                    size_t most, const Palette& palette, size_t indent) {
  add_line(text, indent, describe_figures(comparison).append(legend));
  if (!comparison.note.empty()) add_line(text, indent, one_line(comparison.note, 600));
  add_diff(text, comparison, most, palette, indent);
  if (const std::string worst = describe_worst(comparison); !worst.empty())
    add_line(text, indent, worst);
  const std::vector<std::string> table = field_table_lines(comparison, most);
  for (const std::string& line : table)
    add_line(text, indent, &line == &table.front() ? palette.faint(line) : line);
}

}  // namespace assay
