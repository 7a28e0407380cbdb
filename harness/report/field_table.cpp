#include "report/field_table.h"

#include <algorithm>
#include <span>

#include "base/error.h"
#include "report/comparison_text.h"
#include "report/wording.h"

namespace assay {
namespace {

FieldRow field_row(const FieldFigures& field, const Comparison& comparison, bool in_percent) {
  const NumberFigures& numbers = field.numbers;
  FieldRow row;
  auto& [title, differ, failing, max_abs, max_rel, worst_pair] = row;
  title = title_of(field, comparison);
  if (!field.note.empty()) {
    worst_pair = one_line(field.note, 100);
    return row;
  }
  differ = std::to_string(numbers.differing + field.texts);
  failing = std::to_string(numbers.failing + field.texts);
  if (numbers.max_abs > 0) max_abs = fmt::format("{:.3g}", numbers.max_abs);
  if (numbers.max_rel > 0)
    max_rel =
        in_percent ? format_relative(numbers.max_rel) : fmt::format("{:.2g}", numbers.max_rel);
  if (const auto& worst = field.worst) {
    const auto line = worst->expected_line ? worst->expected_line : worst->actual_line;
    const std::string place = line ? fmt::format("line {}", *line)
                                   : describe_coordinates(*worst, worst->index.value_or(0));
    worst_pair = (place.empty() ? "" : place + ": ") + describe_change(*worst);
  }
  return row;
}

size_t characters_in(std::string_view text) {
  return static_cast<size_t>(
      std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; }));
}

}  // namespace

std::string title_of(const FieldFigures& field, const Comparison& comparison) {
  const bool one_output = std::ranges::all_of(
      comparison.fields, [&](auto& other) { return other.output == field.output; });
  const std::string name = field.name.empty() ? "(other numbers)" : display_name(field.name, 60);
  return one_output ? name
                    : display_name(field.output, 40) + (field.name.empty() ? "" : " " + name);
}

std::vector<FieldRow> field_table(const Comparison& comparison, size_t most) {
  if (comparison.fields.empty() || most == 0) return {};
  std::vector<FieldRow> rows = {{"field", "differ", "fail", "max abs", "max rel", "worst"}};
  const size_t shown = std::min(most, comparison.fields.size());
  const bool in_percent =
      std::ranges::all_of(std::span(comparison.fields).first(shown), [](const FieldFigures& field) {
        return field.numbers.max_rel == 0 || reads_as_percent(field.numbers.max_rel);
      });
  for (size_t i = 0; i < shown; ++i)
    rows.push_back(field_row(comparison.fields[i], comparison, in_percent));
  if (const uint64_t others = comparison.fields.size() - shown + comparison.fields_left_out;
      others > 0)
    rows.push_back({fmt::format("and {} more", others)});
  return rows;
}

std::vector<std::string> field_table_lines(const Comparison& comparison, size_t most) {
  const std::vector<FieldRow> rows = field_table(comparison, most);
  std::array<size_t, std::tuple_size_v<FieldRow>> widths = {};
  for (const FieldRow& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], characters_in(row[i]));
  }
  std::vector<std::string> lines;
  for (const FieldRow& row : rows) {
    std::string line = row[0] + std::string(widths[0] - characters_in(row[0]), ' ');
    for (size_t i = 1; i + 1 < row.size(); ++i) line += fmt::format("  {:>{}}", row[i], widths[i]);
    line += "  " + row.back();
    lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  }
  return lines;
}

}  // namespace assay
