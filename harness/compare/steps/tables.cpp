#include "compare/steps/tables.h"

#include <algorithm>
#include <functional>

#include "base/error.h"
#include "base/glob.h"
#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

// How many bytes of a log are searched for titles that only a report would use.
constexpr uint64_t kWorthLabelling = 1'000'000;
constexpr size_t kMostTitles = 100'000;
constexpr size_t kLongestRow = 10'000'000;

void add_once(PossibleFields& fields, const std::shared_ptr<const Field>& field) {
  if (std::ranges::find(fields, field) == fields.end()) fields.push_back(field);
}

bool is_line_of_units(const TableLine& line) {
  return std::ranges::all_of(
      line.cells, [&](Span cell) { return contains("([#-|", cell.of(line.stored).substr(0, 1)); });
}

// The cells before the first figure.
size_t label_size(const std::vector<CellKind>& kinds) {
  return static_cast<size_t>(std::ranges::find_if(kinds, is_figure) - kinds.begin());
}

bool is_mostly_figures(const TableLine& line) {
  const auto missing = static_cast<size_t>(std::ranges::count(line.kinds, CellKind::kMissing));
  return line.figures + missing > line.words;
}

// Whether its cells were printed in fixed widths. Those that only a separator parts move with
// every digit and sign before them.
bool is_padded(const RowLayout& row) {
  const std::vector<CellPlace>& cells = row.cells;
  if (row.has_tabs ||
      std::all_of(cells.begin() + 1, cells.end(), std::mem_fn(&CellPlace::follows_closely)))
    return false;
  const auto gap_before = [&](size_t i) {
    return cells[i].columns.begin - cells[i - 1].columns.end;
  };
  for (size_t i = 2; i < cells.size(); ++i) {
    if (gap_before(i) != gap_before(1)) return true;
  }
  return cells[0].columns.begin > 0;
}

std::string group_of_title(const std::string& title, size_t earlier_namesakes) {
  return fmt::format("{} {}", title, earlier_namesakes);
}

}  // namespace

std::vector<TableRows>::const_iterator rows_from(const std::vector<TableRows>& tables,
                                                 uint64_t position) {
  return std::ranges::partition_point(tables, [&](auto& rows) { return rows.end <= position; });
}

RowCells::RowCells(const std::vector<TableRows>& tables, uint64_t position, std::string_view line)
    : position_(position) {
  const auto rows = rows_from(tables, position);
  if (rows == tables.end() || rows->begin > position) return;
  table_ = rows->table.get();
  if (!table_->columns.empty()) cells_ = table_cells(line, kStoredMark);
}

TableCell RowCells::at(size_t offset) const {
  if (table_ && table_->columns.empty()) return {.possible = table_->possible[0]};
  const auto cell =
      std::ranges::partition_point(cells_, [&](Span span) { return span.end <= offset; });
  if (cell == cells_.end()) return {};
  const auto column = static_cast<size_t>(cell - cells_.begin());
  TableCell found = {table_->columns[column].get(),
                     table_->first_index[column] + position_ - table_->position};
  if (!table_->possible.empty()) found.possible = table_->possible[column];
  return found;
}

bool TableTracker::Table::has_wanted() const {
  return std::ranges::any_of(for_any_cell, [](auto& field) { return field != nullptr; });
}

void TableTracker::Table::add_possible(size_t column, const std::shared_ptr<const Field>& field) {
  for (size_t i = possible.size(); i < columns.size(); ++i) possible.push_back({columns[i]});
  if (std::ranges::count(possible[column], field) > 0) return;
  possible[column].push_back(field);
  add_once(for_any_cell, field);
}

TableTracker::TableTracker(const std::vector<std::string>& wanted) {
  for (const std::string& name : wanted)
    wanted_.push_back(std::make_shared<Field>(Field{name, group_of_title(name, 0)}));
}

std::vector<TableRows> TableTracker::scan(const Lines& block) {
  const std::string_view text = block.text();
  std::vector<TableRows> found;
  block_ = &block;
  for (offset_ = 0; offset_ < text.size(); ++position_) {
    gave_up_ = wanted_.empty() && (bytes_ > kWorthLabelling || columns_.size() > kMostTitles);
    if (gave_up_) break;
    const size_t end = text.find('\n', offset_) + 1;
    line_.stored = Span{offset_, end - 1}.of(text);
    if (read_line()) {
      if (found.empty() || found.back().table != stretch_)
        found.push_back({stretch_, position_, 0, {offset_}});
      found.back().end = position_ + 1;
      found.back().bytes.end = end;
    } else {
      end_stretch();
    }
    bytes_ += end - offset_;
    offset_ = end;
  }
  return found;
}

// True if the line belongs to stretch_.
bool TableTracker::read_line() {
  // Most lines of a large log are ruled out here.
  const std::string_view text = trim(line_.stored);
  if (skips_numbers_ && !text.empty() && is_digit(text[0]) && is_digit(text.back())) return false;
  skips_numbers_ = false;
  if (text.size() > kLongestRow) return add_misfit();

  line_.read(line_.stored);
  if (line_.figures > 0) {
    apply_headings();
    if (table_ && fits(*table_)) return add_row();
    if (earlier_ && fits(*earlier_)) return add_row_of_earlier();
  }
  // A row such as "H  n/a" has no number, and is no heading either.
  if (line_.figures == 0 && line_.words > 0 && table_ && fits(*table_) &&
      std::ranges::count(line_.kinds, CellKind::kMissing) > 0)
    return false;
  if (line_.numbers > 0 && !is_message()) return add_misfit();
  note_text();
  interrupted_ = true;
  break_.has_blank_line |= text.empty();
  break_.has_text |= line_.words > 0;
  break_.has_caption |= text.ends_with(':');
  return false;
}

bool TableTracker::is_wanted(const std::string& title) const {
  return std::ranges::any_of(wanted_, [&](auto& name) { return name_matches(name->name, title); });
}

std::vector<std::shared_ptr<const Field>> TableTracker::columns_for(
    const std::vector<std::string>& titles) {
  std::vector<std::shared_ptr<const Field>> fields;
  std::map<std::string, size_t> seen;
  for (const std::string& title : titles) {
    const std::string group = group_of_title(title, seen[title]++);
    Column& column = columns_[group];
    if (!column.field) column.field = std::make_shared<Field>(Field{title, group});
    fields.push_back(column.field);
  }
  if (!wanted_.empty() && columns_.size() > kMostTitles)
    throw BadOutput(fmt::format("its tables have more than the limit of {} titles", kMostTitles));
  return fields;
}

bool TableTracker::fits(const Table& table) const {
  const auto goes_with = [&](CellKind column, CellKind cell) {
    if (column == cell || column == CellKind::kMissing || cell == CellKind::kMasked) return true;
    if (is_figure(column)) return cell == CellKind::kNumber || cell == CellKind::kMissing;
    // A first row may say "initial" where the next ones have a count.
    return cell != CellKind::kNumber || (!interrupted_ && table.has_one_row);
  };
  return std::ranges::equal(table.kinds, line_.kinds, goes_with);
}

// Whether each cell of the line goes with the one in the table's first row.
bool TableTracker::lines_up(const Table& table, bool (*goes_with)(Span, Span)) const {
  const std::optional<RowLayout> layout = layout_of(line_.stored, masked());
  return table.first_row && layout && !layout->has_tabs &&
         std::ranges::equal(table.first_row->cells, layout->cells, [&](auto& above, auto& cell) {
           return above.is_masked || cell.is_masked || goes_with(above.columns, cell.columns);
         });
}

// A message is mostly words. But so is a row whose label has blanks, or that a remark ran into.
bool TableTracker::is_message() const {
  if (line_.figures > line_.words) return false;
  if (table_ && line_.most_figures_in_a_row >= std::max<size_t>(2, table_->figures)) return false;
  const auto starts_with_figures = [](const std::vector<CellKind>& kinds) {
    return kinds.size() > 1 && is_figure(kinds[0]) && is_figure(kinds[1]);
  };
  if (table_ && starts_with_figures(table_->kinds) && starts_with_figures(line_.kinds))
    return false;
  const bool has_label = !is_figure(line_.kinds[0]);
  const bool is_under_titles = titles_ && titles_->has_wanted && titles_->is_near;
  if (is_under_titles && line_.is_spaced()) return false;
  const bool may_be_first_row = is_under_titles || (words_ && words_->has_wanted);
  if (line_.figures == line_.words && (!has_label || may_be_first_row)) return false;
  if (!table_) return true;
  constexpr size_t kLongestLabel = 3;
  const size_t label = label_size(line_.kinds);
  const bool starts_like_a_row =
      line_.is_spaced() || (!table_->is_spaced && label <= label_size(table_->kinds));
  const bool is_prose = !starts_like_a_row && (interrupted_ || label > kLongestLabel);
  if (has_label && (is_prose || is_figure(table_->kinds[0]))) return true;
  return line_.figures < std::min(line_.words, table_->figures);
}

// Remembers a line of text as a possible heading.
void TableTracker::note_text() {
  if (line_.cells.empty()) {
    words_.reset();
    // It ends the rows under titles that could not be read.
    if (titles_ && stretch_) titles_->is_near = false;
  }
  if (line_.words == 0 || ((titles_ || words_) && is_line_of_units(line_))) return;
  // Titles with numbers among them name nothing, but they may mention what the rule names.
  std::optional<Pending> next;
  if (line_.numbers == 0 || line_.is_spaced()) next = {Heading(line_, masked()), position_};
  if (next && next->heading.is_sentence()) return;
  for (const auto& wanted : wanted_) {
    if (!next || !next->heading.mentions(wanted->name)) continue;
    next->has_wanted = true;
    add_once(mentioned_, wanted);
  }
  // It may be a first row that lacks some cells.
  if (line_.numbers > 0 && next) return;

  const bool is_spaced = next && next->heading.is_spaced();
  const bool is_second_line = is_spaced && !next->has_wanted && titles_ && titles_->has_wanted &&
                              titles_->position + 1 == position_;
  if (is_spaced && !is_second_line) {
    titles_ = std::exchange(next, std::nullopt);
  } else if (!is_second_line && titles_) {
    titles_->is_near = false;
    if (!titles_->has_wanted) titles_.reset();
  }
  words_ = std::move(next);
}

// Lets the headings above the line start a table, or cast doubt on the one that it fits.
void TableTracker::apply_headings() {
  if (!titles_ && !words_ && mentioned_.empty()) return;
  const auto naming_by = [&](const std::optional<Pending>& pending) {
    if (!pending || !pending->heading.may_name(line_.cells.size())) return ColumnTitles();
    // Titles that are repeated are read as they were, whatever is wrong with the next row.
    if (table_ && pending->heading.text() == table_->heading &&
        line_.cells.size() != table_->columns.size())
      return ColumnTitles();
    ColumnTitles naming = pending->heading.titles_for(line_, layout_of(line_.stored, masked()));
    // The rule knows best that "Total Energy" is one title.
    const auto is_cut_up = [&](const std::string& name) {
      const auto matches = [&](const std::string& title) { return name_matches(name, title); };
      return contains(name, " ") && pending->heading.mentions(name) &&
             std::ranges::none_of(naming.titles, matches);
    };
    return std::ranges::any_of(mentioned_, is_cut_up, &Field::name) ? ColumnTitles() : naming;
  };
  const ColumnTitles upper = naming_by(titles_);
  const ColumnTitles lower = naming_by(words_);
  const bool has_two_lines = words_ && words_->heading.is_spaced();
  if (!upper.titles.empty() && (titles_->is_near || upper.stand_over_cells)) {
    if (!take_titles(*titles_, upper)) return doubt_names(upper);
    // The second line may hold units, or else the real titles.
    for (size_t i = 0; has_two_lines && i < lower.titles.size(); ++i)
      table_->add_possible(i, nullptr);
  } else if (!lower.titles.empty() && (words_->has_wanted || mentioned_.empty())) {
    if (!take_titles(*words_, lower)) doubt_names(lower);
  } else {
    doubt_names({});
  }
}

// Starts a table with these titles. False if the heading may as well be a message, so that the
// present table goes on.
bool TableTracker::take_titles(const Pending& pending, const ColumnTitles& naming) {
  const bool is_row = table_ && fits(*table_);
  const bool has_wanted =
      std::ranges::any_of(naming.titles, [&](auto& title) { return is_wanted(title); });
  const bool is_earlier_row = earlier_ && fits(*earlier_);
  const bool is_worth_names = is_row || is_earlier_row || has_wanted || is_mostly_figures(line_) ||
                              (naming.is_aligned && !is_message());
  if (!is_worth_names) return false;
  size_t repeated = 0;
  for (size_t i = 0; is_row && i < naming.titles.size(); ++i)
    repeated += table_->columns[i]->name == naming.titles[i];

  bool starts = naming.is_aligned || 2 * repeated > naming.titles.size();
  if (!starts && is_row) {
    const bool stands_in_columns = table_->is_set_in_columns && lines_up(*table_, share_a_column);
    starts = has_wanted && !table_->has_wanted() && !stands_in_columns;
  } else if (!starts) {
    const bool is_held = earlier_ || (table_ && table_->has_wanted());
    starts = !is_held || (has_wanted && is_mostly_figures(line_));
  }
  if (!starts) return false;
  // Words with wide gaps may be a message all the same, if they stop short of the last column and
  // the rows go on just as they were.
  const bool may_go_on = is_row && table_->has_wanted() && !naming.are_flush &&
                         table_->is_set_in_columns && lines_up(*table_, share_an_edge) &&
                         (contains(pending.heading.text(), "\t") ||
                          pending.heading.text().size() <= line_.cells.back().begin);
  const auto columns_before = may_go_on ? table_->columns : PossibleFields();
  start_table(pending.heading, naming);
  for (size_t i = 0; i < columns_before.size(); ++i) table_->add_possible(i, columns_before[i]);
  return true;
}

// The line's cells may belong to a heading that started no table. `naming` is by that heading, and
// is empty if it could not be read.
void TableTracker::doubt_names(const ColumnTitles& naming) {
  if (!table_ || !fits(*table_)) return;
  if (titles_ && titles_->heading.text() == table_->heading) return;
  const auto has_column = [&](const std::string& name) {
    return std::ranges::any_of(table_->columns, [&](auto& field) { return field->is_named(name); });
  };
  if (!naming.titles.empty()) {
    const auto is_repeated = [&](const std::string& title) {
      return std::ranges::count(naming.titles, title) > 0;
    };
    const bool is_only_a_message = mentioned_.empty() && table_->is_set_in_columns &&
                                   lines_up(*table_, share_a_column) &&
                                   std::ranges::none_of(table_->columns, is_repeated, &Field::name);
    if (is_only_a_message) return;
    const auto others = columns_for(naming.titles);
    for (size_t i = 0; i < others.size(); ++i)
      table_->add_possible(i, is_wanted(others[i]->name) ? others[i] : nullptr);
    return;
  }
  const bool may_be_titles =
      (titles_ && 2 * titles_->heading.phrase_count() > line_.cells.size()) ||
      !std::ranges::all_of(mentioned_, has_column, &Field::name);
  for (size_t i = 0; may_be_titles && i < table_->columns.size(); ++i) {
    table_->add_possible(i, nullptr);
    for (const auto& name : mentioned_) table_->add_possible(i, name);
  }
}

void TableTracker::start_table(const Heading& heading, const ColumnTitles& naming) {
  end_stretch();
  if (table_ && table_->has_wanted()) earlier_ = std::move(table_);
  table_ = {.heading = heading.text(),
            .hides_earlier = naming.is_aligned,
            .columns = columns_for(naming.titles),
            .kinds = line_.kinds,
            .figures = line_.figures,
            .is_spaced = line_.is_spaced()};
  if (earlier_ && earlier_->columns == table_->columns) earlier_.reset();
  for (const auto& column : table_->columns) {
    if (is_wanted(column->name)) table_->for_any_cell.push_back(column);
  }
  if (table_->for_any_cell.size() < table_->columns.size()) table_->for_any_cell.emplace_back();
  if (auto layout = layout_of(line_.stored, masked()); layout && is_padded(*layout))
    table_->first_row = std::move(layout);
  table_->is_set_in_columns = table_->first_row && naming.are_flush;
  table_->first_position = position_;
  interrupted_ = false;
  break_ = {};
}

// For a row that fits after a break. Results are often printed as a label and a number, so a new
// paragraph is enough to put such a row in doubt.
bool TableTracker::may_be_of_another_block() const {
  if (table_->is_set_in_columns && !lines_up(*table_, share_a_column)) return true;
  return break_.has_caption ||
         (!is_figure(line_.kinds[0]) && break_.has_blank_line && break_.has_text);
}

bool TableTracker::add_row() {
  Table& table = *table_;
  if (interrupted_ && earlier_ && fits(*earlier_) && lines_up(*earlier_, share_an_edge) &&
      !lines_up(table, share_an_edge))
    return add_row_of_earlier();
  if (table.has_one_row && position_ > table.first_position) {
    table.has_one_row = false;
    for (size_t i = 0; i < table.kinds.size(); ++i) {
      if (line_.kinds[i] != CellKind::kNumber || is_figure(table.kinds[i])) continue;
      table.kinds[i] =
          table.kinds[i] == CellKind::kMissing ? CellKind::kNumber : CellKind::kMissing;
    }
    table.is_set_in_columns =
        table.first_row && (table.is_set_in_columns || lines_up(*table_, share_an_edge));
  }
  interrupted_ = interrupted_ && may_be_of_another_block();
  if (interrupted_) {
    continue_stretch(StretchKind::kRowsInDoubt, table, {nullptr});
  } else {
    break_ = {};
    continue_stretch(StretchKind::kRows, table, {});
  }
  return true;
}

// The rows of a table may go on after another table, without their titles.
bool TableTracker::add_row_of_earlier() {
  table_->hides_earlier = false;
  PossibleFields others = table_->for_any_cell;
  add_once(others, nullptr);
  for (const auto& name : mentioned_) add_once(others, name);
  continue_stretch(StretchKind::kRowsOfEarlier, *earlier_, others);
  return true;
}

// Adds the line to a stretch of this kind, and starts one if need be. Each cell may also belong to
// one of the `others`.
void TableTracker::continue_stretch(StretchKind kind, const Table& table,
                                    const PossibleFields& others) {
  // Under more titles than it has cells, the line may be a first row that lacks some.
  if (!titles_ || titles_->heading.text() == table.heading ||
      titles_->heading.word_count() <= line_.cells.size()) {
    titles_.reset();
    mentioned_.clear();
  }
  words_.reset();
  if (stretch_ && stretch_kind_ == kind) return;
  end_stretch();
  TextTable rows = {.columns = table.columns, .position = position_, .possible = table.possible};
  for (size_t i = 0; i < rows.columns.size(); ++i) {
    rows.first_index.push_back(columns_[rows.columns[i]->group].rows);
    if (!others.empty() && i == rows.possible.size()) rows.possible.push_back({rows.columns[i]});
    for (const auto& other : others) add_once(rows.possible[i], other);
  }
  stretch_ = std::make_shared<TextTable>(std::move(rows));
  stretch_kind_ = kind;
}

// Adds the line to a stretch of misfits. False if the rule names nothing that its cells may be.
bool TableTracker::add_misfit() {
  if (stretch_ && stretch_kind_ == StretchKind::kMisfits) return true;
  end_stretch();
  PossibleFields possible = mentioned_;
  if (table_)
    possible.insert(possible.end(), table_->for_any_cell.begin(), table_->for_any_cell.end());
  if (earlier_ && !table_->hides_earlier)
    possible.insert(possible.end(), earlier_->for_any_cell.begin(), earlier_->for_any_cell.end());
  if (std::ranges::count(possible, nullptr) == std::ssize(possible)) {
    skips_numbers_ =
        interrupted_ && !earlier_ && ((!table_ && !titles_ && !words_) || bytes_ > kWorthLabelling);
    interrupted_ = true;
    return false;
  }
  if (interrupted_ || !table_) add_once(possible, nullptr);
  stretch_ = std::make_shared<TextTable>(TextTable{.possible = {std::move(possible)}});
  stretch_kind_ = StretchKind::kMisfits;
  return true;
}

void TableTracker::end_stretch() {
  if (!stretch_) return;
  for (const auto& field : stretch_->columns)
    columns_[field->group].rows += position_ - stretch_->position;
  stretch_.reset();
}

}  // namespace assay
