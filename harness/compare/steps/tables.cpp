#include "compare/steps/tables.h"

#include <algorithm>
#include <span>

#include "base/error.h"
#include "compare/numbers/token.h"
#include "compare/steps/column_names.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

constexpr uint64_t kWorthLabelling = 1'000'000;
constexpr size_t kMostTitles = 100'000;
constexpr size_t kLongestRow = 10'000'000;

bool holds_a_number(std::string_view cell) {
  if (cell.find_first_not_of('*') == std::string_view::npos) return cell.size() > 2;
  if (is_letter(cell[0]) && !contains("nNiI", cell.substr(0, 1))) return false;
  size_t at = 0;
  const Token token = next_token(cell, at);
  // A title may start with a digit, as "1/T" does.
  return token.is_number() &&
         (at == cell.size() || std::ranges::none_of(cell, is_letter) || contains(token.text, "."));
}

// A rule of dashes, or units in brackets.
bool may_follow_titles(std::string_view line, const std::vector<Span>& cells) {
  const auto is_unit = [&](Span cell) { return contains("([#", cell.of(line).substr(0, 1)); };
  return !cells.empty() && (line.find_first_not_of("-=+|_:# \t") == std::string_view::npos ||
                            std::ranges::all_of(cells, is_unit));
}

// What a program says in the middle of a table, whose rows then go on.
bool is_remark(std::string_view line) {
  const size_t start = std::min(line.find_first_not_of(" \t*#[!"), line.size());
  const std::string word = lower_case(line.substr(start, 7));
  return word == "warning" || word.starts_with("note:") || word.starts_with("info:");
}

bool starts_fused_number(std::string_view line, size_t begin, size_t at) {
  if (line[at] != '-' || !is_digit(line[at - 1])) return false;
  const size_t point = line.find_first_not_of("0123456789", at + 1);
  return point < line.size() && line[point] == '.' && contains(Span{begin, at}.of(line), ".");
}

}  // namespace

std::vector<Span> table_cells(std::string_view line, std::string_view mark) {
  const auto is_mark = [&](size_t at) {
    return line[at] == mark[0] && line.substr(at).starts_with(mark);
  };
  std::vector<Span> cells;
  for (size_t at = 0; at < line.size();) {
    const size_t begin = at++;
    if (is_blank(line[begin])) continue;
    if (is_mark(begin)) {
      at = begin + mark.size();
    } else {
      while (at < line.size() && !is_blank(line[at]) && !is_mark(at) &&
             !starts_fused_number(line, begin, at))
        ++at;
    }
    cells.push_back({begin, at});
  }
  return cells;
}

std::vector<TableRows>::const_iterator rows_from(const std::vector<TableRows>& tables,
                                                 uint64_t position) {
  return std::ranges::partition_point(tables, [&](auto& rows) { return rows.end <= position; });
}

RowCells::RowCells(const std::vector<TableRows>& tables, uint64_t position, std::string_view line)
    : position_(position) {
  const auto rows = rows_from(tables, position);
  if (rows == tables.end() || rows->begin > position) return;
  table_ = rows->table.get();
  cells_ = table_cells(line, kStoredMark);
}

TableCell RowCells::at(size_t offset) const {
  const auto cell =
      std::ranges::partition_point(cells_, [&](Span span) { return span.end <= offset; });
  if (cell == cells_.end()) return {};
  const auto column = static_cast<size_t>(cell - cells_.begin());
  return {table_->columns[column].get(),
          table_->first_index[column] + position_ - table_->position};
}

std::vector<TableRows> TableTracker::scan(const Lines& block) {
  const std::string_view text = block.text();
  std::vector<TableRows> found;
  for (size_t at = 0; at < text.size(); ++position_) {
    gave_up_ = wanted_.empty() && (bytes_ > kWorthLabelling || columns_.size() > kMostTitles);
    if (gave_up_) break;
    const size_t end = text.find('\n', at) + 1;
    if (is_row({Span{at, end - 1}.of(text), block, at})) {
      if (found.empty() || found.back().table != table_)
        found.push_back({table_, position_, 0, {at}});
      found.back().end = position_ + 1;
      found.back().bytes.end = end;
    }
    bytes_ += end - at;
    at = end;
  }
  return found;
}

bool TableTracker::is_row(const BlockLine& whole) {
  const std::string_view line = whole.text;
  // Most lines of a large log are ruled out here.
  const std::string_view text = trim(line);
  const bool has_no_titles = text.empty() || (is_digit(text[0]) && is_digit(text.back()));
  const bool awaits_table = !titles_.empty() || !title_line_.empty();
  if (!table_ && !awaits_table && has_no_titles) return false;

  const std::vector<Span> cells = table_cells(line.size() > kLongestRow ? "" : line, kStoredMark);
  if (table_ && continues_table(line, cells)) return true;
  if ((table_ || awaits_table) && is_remark(line)) {
    if (table_) {
      for (const auto& column : table_->columns) titles_.push_back(column->name);
    }
    end_table();
    return false;
  }
  end_table();
  if (awaits_table && starts_table(whole, cells)) return true;
  if (!awaits_table || !may_follow_titles(line, cells)) note_titles(whole, cells);
  return false;
}

bool TableTracker::continues_table(std::string_view line, const std::vector<Span>& cells) const {
  if (cells.size() != numeric_.size()) return false;
  for (size_t i = 0; i < cells.size(); ++i) {
    const std::string_view cell = cells[i].of(line);
    if (numeric_[i] && cell != kStoredMark && !holds_a_number(cell)) return false;
  }
  return true;
}

bool TableTracker::starts_table(const BlockLine& whole, const std::vector<Span>& cells) {
  const std::string_view line = whole.text;
  const std::vector<std::string> titles =
      title_line_.empty()
          ? titles_
          : column_names({title_line_, title_masked_}, {line, whole.masked()}, cells.size());
  if (titles.empty()) refuse_lost_bounds(whole, cells);
  if (titles.empty() || titles.size() != cells.size()) return false;
  numeric_.clear();
  for (const Span& cell : cells)
    numeric_.push_back(cell.of(line) == kStoredMark || holds_a_number(cell.of(line)));
  const auto is_wanted = [&](const std::string& title) {
    return std::ranges::any_of(wanted_, [&](auto& name) { return Field{title}.is_named(name); });
  };
  const auto numbers = static_cast<size_t>(std::ranges::count(numeric_, true));
  if (numbers == 0 || (2 * numbers <= cells.size() && std::ranges::none_of(titles, is_wanted)))
    return false;

  TextTable table = {.position = position_};
  std::map<std::string, size_t> seen;
  for (const std::string& title : titles) {
    const std::string group = fmt::format("{} {}", title, seen[title]++);
    Column& column = columns_[group];
    if (!column.field) column.field = std::make_shared<Field>(Field{title, group});
    table.columns.push_back(column.field);
    table.first_index.push_back(column.rows);
  }
  if (!wanted_.empty() && columns_.size() > kMostTitles)
    throw BadOutput(fmt::format("its tables have more than the limit of {} titles", kMostTitles));
  table_ = std::make_shared<TextTable>(std::move(table));
  titles_.clear();
  title_line_.clear();
  return true;
}

void TableTracker::refuse_lost_bounds(const BlockLine& whole,
                                      const std::vector<Span>& cells) const {
  if (strict_.empty()) return;
  const auto is_number = [&](Span cell) { return holds_a_number(cell.of(whole.text)); };
  const auto is_figure = [&](Span cell) {
    return is_number(cell) || cell.of(whole.text) == kStoredMark;
  };
  if (std::ranges::none_of(cells, is_number)) return;
  const bool is_mostly_figures =
      cells.size() > 1 && 2 * std::ranges::count_if(cells, is_figure) > std::ssize(cells);
  for (const PossibleTitle& possible :
       possible_titles({title_line_, title_masked_}, {whole.text, whole.masked()})) {
    const std::string& title = possible.name;
    const auto under =
        std::span(cells).subspan(possible.under.begin, possible.under.end - possible.under.begin);
    if (!is_mostly_figures && std::ranges::none_of(under, is_number)) continue;
    const auto entry = std::ranges::find_if(
        strict_, [&](const FieldBounds& own) { return Field{title}.is_named(own.name); });
    if (entry == strict_.end()) continue;
    LineCursor cursor(whole.block);
    cursor.advance_to(whole.offset);
    fail(
        "{}: these bounds cannot be applied, because it is in doubt which cell of the output's "
        "line {} belongs to the title '{}'. Mask any value there that holds a blank, or pick the "
        "number with 'match' in place of 'name'",
        to_string(entry->where), cursor.number(), shown_line(title));
  }
}

void TableTracker::note_titles(const BlockLine& whole, const std::vector<Span>& cells) {
  const std::string_view line = whole.text;
  titles_.clear();
  title_line_.clear();
  const auto is_number = [&](Span cell) { return holds_a_number(cell.of(line)); };
  if (cells.empty() || std::ranges::none_of(line, is_letter) ||
      std::ranges::any_of(cells, is_number))
    return;
  title_line_ = line;
  title_masked_ = whole.masked();
  // Titles are often written as a comment.
  if (cells[0].of(line).starts_with('#') || cells[0].of(line) == "%")
    title_line_[cells[0].begin] = ' ';
}

void TableTracker::end_table() {
  if (!table_) return;
  for (const auto& field : table_->columns)
    columns_[field->group].rows += position_ - table_->position;
  table_.reset();
}

}  // namespace assay
