#include "compare/formats/csv_layout.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "compare/numbers/comma.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

struct SampleRecord {
  uint64_t line = 0;
  std::vector<std::string> cells;

  size_t filled() const { return cells.size() - std::ranges::count(cells, ""); }
  bool is_comment() const { return cells[0].starts_with('#'); }
};

struct CsvSample {
  CsvDialect dialect;
  std::vector<SampleRecord> records;
  size_t width = 1;  // the most usual count of cells, if any record has several
  size_t votes = 0;  // how many have it
};

// A sample may end inside a quote, so it is never taken for the end of the file.
CsvSample sample_with(const Lines& start, const CsvDialect& dialect) {
  CsvSample sample = {dialect};
  Lines records = start;
  CsvRecords(dialect.separator).apply(records, false);
  std::map<size_t, size_t> counts;
  Cells cells;
  for (LineCursor cursor(records); !cursor.at_end();) {
    SampleRecord& record = sample.records.emplace_back(SampleRecord{cursor.number()});
    const std::string_view text = cursor.take_line();
    try {
      split_record(text, dialect, cells);
      for (const Cell& cell : cells) record.cells.emplace_back(cell.text);
    } catch (const BadOutput&) {
      record = {record.line, {std::string(text)}};
    }
    if (record.cells.size() < 2 ||
        (record.is_comment() && sample.records.size() > 1 && counts.empty()))
      continue;
    const size_t votes = ++counts[record.cells.size()];
    if (votes > sample.votes || (votes == sample.votes && record.cells.size() > sample.width)) {
      sample.width = record.cells.size();
      sample.votes = votes;
    }
  }
  return sample;
}

// On a tie the rarer separator wins: "1,5;2,5" has two cells.
CsvSample best_sample(const Lines& start) {
  CsvSample best = sample_with(start, {','});
  for (const char separator : {';', '\t'}) {
    if (!contains(start.text(), {&separator, 1})) continue;
    CsvSample sample = sample_with(start, {separator});
    // Commas in the rows above a table must not outvote the table's own separator.
    const auto is_cut = [](const CsvSample& of) {
      return !of.records.empty() && of.records.back().cells.size() == of.width;
    };
    const bool has_numbers =
        is_cut(sample) && std::ranges::any_of(sample.records.back().cells, [](auto& cell) {
          return whole_number(cell).is_number();
        });
    if (sample.votes > 0 && (sample.votes >= best.votes || (has_numbers && sample.votes > 1)))
      best = std::move(sample);
  }
  return best;
}

// With a semicolon, it is a decimal comma unless some number shows a point.
bool has_decimal_comma(const Lines& start, char separator) {
  bool has_point = false;
  for (const std::string_view line : split_lines(start.text())) {
    for (const std::string_view piece :
         separator == ',' ? split(line, '"') : split(line, separator)) {
      if (separator == ',' &&
          (piece.data() == line.data() || piece.data() + piece.size() == line.data() + line.size()))
        continue;
      std::string_view cell = trim(piece);
      if (cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"'))
        cell = cell.substr(1, cell.size() - 2);
      if (!cell.empty() && cell[0] != ',' && comma_in(cell) == Comma::kDecimal) return true;
      has_point = has_point || (contains(cell, ".") && whole_number(cell).is_number());
    }
  }
  return separator == ';' && !has_point;
}

bool is_number_cell(const std::string& cell) { return whole_number(cell).is_number(); }

bool has_number_cell(const SampleRecord& record) {
  return std::ranges::any_of(record.cells, is_number_cell);
}

// A spreadsheet pads a title with separators, and a header may have no title over an index.
bool fills_the_table(const SampleRecord& record, size_t width, size_t columns) {
  if (record.cells.size() < columns || record.cells.size() > width + 1) return false;
  const size_t filled = record.filled();
  return 2 * filled > columns || (filled > 0 && record.cells[0].empty());
}

// Titles may be numbers, such as years. Then a word over a number gives the header away.
bool is_header(const SampleRecord& record, const SampleRecord* next) {
  if (!has_number_cell(record)) return true;
  const std::string first = lower_case(record.cells[0]);
  const bool is_word = std::ranges::any_of(first, is_letter) && !is_number_cell(first) &&
                       first != "na" && first != "n/a" && first != "null" && first != "none";
  return is_word && next && is_number_cell(next->cells[0]);
}

[[noreturn]] void refuse_ragged_start(const SampleRecord& record, const SampleRecord& next) {
  throw BadOutput(fmt::format(
      "line {} has {} and line {} has {}, so it is not clear where the table starts; give each row "
      "as many cells, or drop the first with a step",
      record.line, count_of(record.cells.size(), "cell"), next.line, next.cells.size()));
}

}  // namespace

CsvLayout find_csv_layout(const Lines& start) {
  CsvSample sample = best_sample(start);
  if (has_decimal_comma(start, sample.dialect.separator))
    sample = sample_with(start, {sample.dialect.separator, true});
  const std::vector<SampleRecord>& records = sample.records;
  CsvLayout layout = {sample.dialect};
  if (records.empty()) return layout;

  size_t columns = 1;  // a separator at the end of each row starts no column
  for (const SampleRecord& record : records) {
    if (record.cells.size() != sample.width) continue;
    for (size_t i = columns; i < sample.width; ++i)
      columns = record.cells[i].empty() ? columns : i + 1;
  }
  const auto fills = [&](const SampleRecord& record) {
    return fills_the_table(record, sample.width, columns);
  };
  auto first = std::ranges::find_if(records, fills);
  if (first == records.end()) first = records.begin();
  // A remark may happen to have as many cells as the header under it.
  for (; first + 1 < records.end() && fills(first[1]) && !has_number_cell(first[1]); ++first) {
    const bool has_line_end = std::ranges::any_of(
        first->cells, [](auto& cell) { return cell.find(kEscape) != std::string::npos; });
    const bool stands_apart =
        first->is_comment() || (first[1].line > first->line + 1 && !has_line_end);
    const bool heads_numbers = first + 2 < records.end() && has_number_cell(first[2]);
    if (!stands_apart || !(heads_numbers || first[1].is_comment())) break;
  }
  layout.records_above = static_cast<size_t>(first - records.begin());
  layout.has_header = is_header(*first, first + 1 < records.end() ? &first[1] : nullptr);

  // A row that is left out must not be the real header, or a row of data.
  if (first > records.begin() && first[-1].filled() > 1 && !first[-1].is_comment() &&
      !has_number_cell(first[-1]) &&
      (!layout.has_header || std::none_of(first, records.end(), has_number_cell))) {
    refuse_ragged_start(first[-1], *first);
  }
  for (size_t i = 0; i < columns; ++i) {
    std::string title = layout.has_header && i < first->cells.size() ? first->cells[i] : "";
    if (i == 0 && title.starts_with("# ")) title = trim(title.substr(2));
    layout.titles.push_back(std::move(title));
  }
  return layout;
}

}  // namespace assay
