#include "report/terminal/grid.h"

#include <algorithm>
#include <map>
#include <span>

#include "report/terminal/layout.h"
#include "report/terminal/terminal.h"
#include "report/wording.h"

namespace assay {
namespace {

constexpr size_t kGridWidth = 100;
constexpr size_t kMostUrgentRows = 40;
constexpr size_t kMostUrgentColumns = 24;

// A row or a column.
struct GridLine {
  std::string title;
  int urgency = 0;  // 0 needs no attention
};

struct GridColumn {
  std::string title;
  size_t width = 0;
  std::vector<const Result*> cells;  // null where there is no result
};

int urgency_of(const Result& result) {
  if (grade_of(result) == Grade::kFailed) return 3;
  if (grade_of(result) == Grade::kDrifted) return 2;
  return is_slower(result) ? 1 : 0;
}

std::string grid_cell(const Result* result) {
  if (!result) return "";
  const std::string word(verdict_word(*result));
  return result->timing ? word + " " + brief_speedup(result->timing->headline().estimate) : word;
}

// The indices of the rows or columns to show, in their own order. With `urgent_only`, they are at
// most the `most` most urgent.
std::vector<size_t> lines_to_show(const std::vector<GridLine>& lines, bool urgent_only,
                                  size_t most) {
  std::vector<size_t> shown;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!urgent_only || lines[i].urgency > 0) shown.push_back(i);
  }
  if (!urgent_only || shown.size() <= most) return shown;
  std::ranges::stable_sort(shown, std::greater(), [&](size_t i) { return lines[i].urgency; });
  shown.resize(most);
  std::ranges::sort(shown);
  return shown;
}

void add_grid_block(std::string& text, const std::vector<std::string>& titles, size_t title_width,
                    std::span<const GridColumn> columns, const Palette& palette) {
  std::string line = padded("", title_width);
  for (const GridColumn& column : columns) line += "  " + padded(column.title, column.width);
  text += "\n";
  add_line(text, 2, palette.strong(line));
  for (size_t row = 0; row < titles.size(); ++row) {
    line = padded(titles[row], title_width);
    for (const GridColumn& column : columns) {
      const Result* result = column.cells[row];
      const std::string cell = padded(grid_cell(result), column.width);
      if (!result) {
        line += "  " + cell;
      } else if (is_slower(*result) && !needs_evidence(*result)) {
        line += "  " + paint_change(Change::kSlower, cell, palette);
      } else {
        line += "  " + paint_grade(grade_of(*result), cell, palette);
      }
    }
    add_line(text, 2, line);
  }
}

std::string grid_blocks(const std::vector<std::string>& titles, std::span<const GridColumn> columns,
                        const Palette& palette) {
  const size_t title_width = columns_for(titles, {}).label;
  std::string text;
  while (!columns.empty()) {
    size_t count = 1, width = title_width + columns.front().width + 4;
    while (count < columns.size() && (width += columns[count].width + 2) <= kGridWidth) ++count;
    add_grid_block(text, titles, title_width, columns.first(count), palette);
    columns = columns.subspan(count);
  }
  return text;
}

}  // namespace

std::string render_grid(const Report& report, bool urgent_only, const Palette& palette) {
  std::vector<GridLine> rows, columns;
  std::map<std::string, size_t> row_places, column_places;
  const auto place = [](std::vector<GridLine>& lines, std::map<std::string, size_t>& places,
                        const std::string& title, int urgency) {
    const auto [found, added] = places.try_emplace(title, lines.size());
    if (added) lines.push_back({title});
    lines[found->second].urgency = std::max(lines[found->second].urgency, urgency);
    return found->second;
  };
  for (const std::string& name : report.candidates)
    place(columns, column_places, display_name(name), 0);
  std::map<std::pair<size_t, size_t>, const Result*> cells;
  for (const Result& result : report.results) {
    const int urgency = urgency_of(result);
    cells[{place(rows, row_places, title_of(result, false), urgency),
           place(columns, column_places, display_name(result.candidate.value_or("")), urgency)}] =
        &result;
  }

  const std::vector<size_t> shown_rows = lines_to_show(rows, urgent_only, kMostUrgentRows);
  if (shown_rows.empty()) return "";
  std::vector<std::string> titles;
  titles.reserve(shown_rows.size());
  for (const size_t row : shown_rows) titles.push_back(rows[row].title);
  std::vector<GridColumn> shown;
  for (const size_t i : lines_to_show(columns, urgent_only && columns.size() > kMostUrgentColumns,
                                      kMostUrgentColumns)) {
    GridColumn& column = shown.emplace_back(GridColumn{columns[i].title, columns[i].title.size()});
    for (const size_t row : shown_rows) {
      column.cells.push_back(cells[{row, i}]);
      column.width = std::max(column.width, grid_cell(column.cells.back()).size());
    }
  }
  std::string text = grid_blocks(titles, shown, palette);
  std::vector<std::string> rest;
  if (titles.size() < rows.size())
    rest.push_back(count_of(rows.size() - titles.size(), "more row"));
  if (shown.size() < columns.size())
    rest.push_back(count_of(columns.size() - shown.size(), "more candidate"));
  if (!rest.empty()) add_line(text, 2, palette.faint("and " + join(rest, " and ")));
  return text;
}

}  // namespace assay
