#include "compare/formats/csv_layout.h"

#include <algorithm>

#include "base/error.h"
#include "compare/numbers/comma.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

bool is_number_cell(const std::string& cell) { return as_one_number(cell).is_number(); }

bool is_missing_value(const std::string& cell) {
  const std::string word = lower_case(cell);
  return word == "na" || word == "n/a" || word == "null" || word == "none";
}

struct SampleRecord {
  uint64_t line = 0;
  std::vector<std::string> cells;
  bool has_number = false;
  bool follows_blank_line = false;

  size_t filled() const { return cells.size() - std::ranges::count(cells, ""); }
  bool is_comment() const { return cells[0].starts_with('#'); }
};

// A table has as many cells in each row, so it is found from below: from its last row in the sample
// up to the first record with another count.
struct CsvSample {
  CsvDialect dialect;
  std::vector<SampleRecord> records;
  size_t first = 0;  // the index of the table's first record
  size_t last = 0;   // the index of the last record with a number, or else the last of all

  size_t rows_of_several_cells() const {
    return records.empty() || records[last].cells.size() < 2 ? 0 : last + 1 - first;
  }
};

// A separator at the end of a row starts no column.
bool are_as_wide(const SampleRecord& a, const SampleRecord& b) {
  const SampleRecord& wider = a.cells.size() > b.cells.size() ? a : b;
  const size_t narrower = std::min(a.cells.size(), b.cells.size());
  return wider.cells.size() == narrower ||
         (narrower > 1 && wider.cells.size() == narrower + 1 && wider.cells.back().empty());
}

// A sample may end inside a quote, so it is never taken for the end of the file.
CsvSample sample_with(const Lines& start, const CsvDialect& dialect) {
  CsvSample sample = {dialect};
  std::vector<SampleRecord>& records = sample.records;
  Lines lines = start;
  CsvRecords(dialect.separator).apply(lines, false);
  Cells cells;
  uint64_t next_line = 1;
  for (LineCursor cursor(lines); !cursor.at_end();) {
    SampleRecord& record = records.emplace_back(SampleRecord{cursor.number()});
    const std::string_view text = cursor.take_line();
    try {
      split_record(text, dialect, cells);
      for (const Cell& cell : cells) record.cells.emplace_back(cell.text);
    } catch (const BadOutput&) {
      record.cells = {std::string(text)};
    }
    record.has_number = std::ranges::any_of(record.cells, is_number_cell);
    record.follows_blank_line = record.line > next_line;
    next_line = record.line + 1 + static_cast<uint64_t>(std::ranges::count(text, kNewlineTag));
    const bool is_data = record.has_number && !record.is_comment();
    const SampleRecord& last = records[sample.last];
    if (is_data || !last.has_number || last.is_comment()) sample.last = records.size() - 1;
  }
  for (sample.first = sample.last;
       sample.first > 0 && are_as_wide(records[sample.first - 1], records[sample.last]);)
    --sample.first;
  return sample;
}

// The rarer separator wins where it makes a table too: "1,5;2,5" has two cells.
CsvSample best_sample(const Lines& start) {
  CsvSample best = sample_with(start, {','});
  for (const char separator : {';', '\t'}) {
    if (!contains(start.text(), {&separator, 1})) continue;
    CsvSample sample = sample_with(start, {separator});
    const size_t rows = sample.rows_of_several_cells();
    if (rows > 0 && (rows >= best.rows_of_several_cells() ||
                     (rows > 1 && sample.records[sample.last].has_number)))
      best = std::move(sample);
  }
  return best;
}

// Whether the file writes decimal commas. It does if a cell shows one. A file with semicolons is
// also taken to, unless some number shows a point.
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
      has_point = has_point || (contains(cell, ".") && as_one_number(cell).is_number());
    }
  }
  return separator == ';' && !has_point;
}

// A spreadsheet pads a remark with separators, and a header may have no title over an index.
bool fills_the_table(const SampleRecord& record, size_t columns) {
  const size_t filled = record.filled();
  return 2 * filled > columns || (filled > 0 && record.cells[0].empty());
}

// Titles may be numbers, such as years. Then a word over a number gives the header away.
bool is_header(const SampleRecord& record, const SampleRecord* next) {
  if (!record.has_number) return record.filled() > 0;
  const std::string& first = record.cells[0];
  const bool is_word =
      std::ranges::any_of(first, is_letter) && !is_number_cell(first) && !is_missing_value(first);
  return is_word && next && is_number_cell(next->cells[0]);
}

// The indices of the records that may head a table: the first that fills the table's width, and
// each later one that stands apart as titles would. The last of them heads the table that is
// compared, since a remark or another table may happen to have as many cells.
std::vector<size_t> starts_of_tables(const CsvSample& sample, size_t columns) {
  const std::vector<SampleRecord>& records = sample.records;
  size_t first = sample.first;
  while (first < sample.last && !fills_the_table(records[first], columns)) ++first;
  std::vector<size_t> starts = {first};
  for (size_t i = first + 1; i < sample.last; ++i) {
    const SampleRecord& record = records[i];
    const SampleRecord& above = records[i - 1];
    // A program that is restarted appends its header again.
    if (record.cells == records[starts.back()].cells) continue;
    const bool are_titles = !record.has_number && fills_the_table(record, columns) &&
                            std::ranges::none_of(record.cells, is_missing_value);
    const bool stands_apart = record.follows_blank_line || above.is_comment() ||
                              (!above.has_number && !fills_the_table(above, columns));
    const bool is_below_remarks = above.is_comment() && i == starts.back() + 1;
    // A row of units may come between.
    const bool heads_numbers =
        records[i + 1].has_number || (i + 1 < sample.last && records[i + 2].has_number);
    if (are_titles && stands_apart && (columns > 1 || !above.has_number) &&
        (record.is_comment() ? is_below_remarks : heads_numbers))
      starts.push_back(i);
  }
  return starts;
}

// What stands above a table without a header must not be its real header, or some of its rows.
void require_only_remarks_above(const CsvSample& sample) {
  const SampleRecord& first = sample.records[sample.first];
  for (size_t i = sample.first; i-- > 0;) {
    const SampleRecord& above = sample.records[i];
    if (above.is_comment() || (above.filled() < 2 && !above.has_number)) continue;
    const SampleRecord& odd = are_as_wide(above, first) ? sample.records[i + 1] : first;
    throw BadOutput(fmt::format(
        "line {} has {} and line {} has {}, so they are no rows of one table; a step such as "
        "'drop' can leave out a line that is no row",
        above.line, count_of(above.cells.size(), "cell"), odd.line,
        count_of(odd.cells.size(), "cell")));
  }
}

}  // namespace

CsvLayout find_csv_layout(const Lines& start) {
  CsvSample sample = best_sample(start);
  if (has_decimal_comma(start, sample.dialect.separator))
    sample = sample_with(start, {sample.dialect.separator, true});
  const std::vector<SampleRecord>& records = sample.records;
  CsvLayout layout = {sample.dialect};
  if (records.empty()) return layout;

  size_t columns = 1;
  for (size_t i = sample.first; i < records.size(); ++i) {
    const std::vector<std::string>& cells = records[i].cells;
    const size_t used = cells.size() - cells.back().empty();
    if (i <= sample.last || are_as_wide(records[i], records[sample.last]))
      columns = std::max(columns, used);
  }
  std::vector<size_t> starts = starts_of_tables(sample, columns);
  const size_t first = starts.back();
  starts.pop_back();
  for (const size_t start_of_other : starts) {
    if (!records[start_of_other].has_number)
      layout.earlier_titles.push_back(records[start_of_other].cells);
  }
  const SampleRecord& header = records[first];
  layout.has_header = is_header(header, first + 1 < records.size() ? &records[first + 1] : nullptr);
  // Without a number, nothing shows that a record is a header and not one more row.
  if (!layout.has_header || !records[sample.last].has_number) require_only_remarks_above(sample);
  layout.records_above = layout.has_header ? first : sample.first;

  for (size_t i = 0; i < columns; ++i) {
    std::string title = layout.has_header && i < header.cells.size() ? header.cells[i] : "";
    if (i == 0 && title.starts_with("# ")) title = trim(title.substr(2));
    layout.titles.push_back(std::move(title));
  }
  const size_t second = layout.records_above + 1;
  if (second < sample.last && !records[second].has_number && records[second + 1].has_number)
    layout.second_titles = records[second].cells;
  return layout;
}

}  // namespace assay
