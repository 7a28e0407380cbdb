// Finds the blank-separated tables of a log, and which column each number may belong to.
//
// A row fits a table if its count and kinds of cell match. Rows that fit keep their names after a
// blank line or a message, until aligned titles start another table. Where it is in doubt what a
// cell is, it gets every reading that is possible, and must pass under each.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compare/field.h"
#include "compare/steps/heading.h"
#include "compare/steps/lines.h"

namespace assay {

// The fields that a cell may belong to. Null stands for any that the rule does not name.
using PossibleFields = std::vector<std::shared_ptr<const Field>>;

// The columns of a stretch: consecutive lines that are all read in the same way.
struct TextTable {
  // Tables that repeat a title share its field, and go on counting its rows. There are no columns
  // if the rows fit no titles.
  std::vector<std::shared_ptr<const Field>> columns;
  std::vector<uint64_t> first_index;
  uint64_t position = 0;  // of its first row, among all lines
  // Empty if there is no doubt. Else one for each column or, without columns, one for all cells.
  std::vector<PossibleFields> possible;
};

// The part of a stretch that lies in one block.
struct TableRows {
  std::shared_ptr<const TextTable> table;
  uint64_t begin = 0;  // positions among all lines
  uint64_t end = 0;
  Span bytes;  // in the block
};

struct TableCell {
  const Field* field = nullptr;  // null outside any table, and in a row that does not fit
  uint64_t index = 0;
  std::span<const std::shared_ptr<const Field>> possible;  // empty if there is no doubt
};

// The cells of one stored line, by offset.
class RowCells {
 public:
  RowCells(const std::vector<TableRows>& tables, uint64_t position, std::string_view line);

  TableCell at(size_t offset) const;

 private:
  const TextTable* table_ = nullptr;
  uint64_t position_;
  std::vector<Span> cells_;
};

// The stretch that holds `position`, or else the first after it.
std::vector<TableRows>::const_iterator rows_from(const std::vector<TableRows>& tables,
                                                 uint64_t position);

// Reads a log line by line, and keeps the present table, the last earlier table that the rule cares
// about, and the headings seen since the last row. Each line is one of these:
//
//   a row      it fits the present table or the earlier one
//   a misfit   it has numbers, is no message, and fits neither table
//   text       a heading, a message or a blank line
//
// A heading becomes a table's titles only when the next line with figures pairs up with it.
class TableTracker {
 public:
  // `wanted` are the rule's names and globs. Most cells of a first row must be numbers, unless a
  // title is one of them. If none is wanted, the titles only serve reports, which is not worth the
  // time in a large log: it then gives up.
  explicit TableTracker(const std::vector<std::string>& wanted);

  // The rows in the next block of stored lines. Throws BadOutput past a limit on titles.
  std::vector<TableRows> scan(const Lines& block);

  bool gave_up() const { return gave_up_; }

 private:
  struct Column {
    std::shared_ptr<const Field> field;
    uint64_t rows = 0;
  };

  struct Table {
    std::string heading;
    bool hides_earlier = false;  // a misfit cannot be a row of the earlier table
    std::vector<std::shared_ptr<const Field>> columns;
    std::vector<CellKind> kinds;  // kMissing where any kind fits
    size_t figures = 0;
    bool is_spaced = false;                // tabs or wide gaps part the cells of its first row
    std::vector<PossibleFields> possible;  // for each column, once there is a doubt
    PossibleFields for_any_cell;           // what a cell of a row that does not fit may be
    std::optional<RowLayout> first_row;    // if it was printed in fixed widths
    uint64_t first_position = 0;
    bool has_one_row = true;
    bool is_set_in_columns = false;  // later rows must stand under the first

    bool has_wanted() const;
    void add_possible(size_t column, const std::shared_ptr<const Field>& field);
  };

  // A heading since the last row that fitted.
  struct Pending {
    Heading heading;
    uint64_t position = 0;
    bool has_wanted = false;
    bool is_near = true;  // no message has come after it
  };

  // What has come since the last row that surely was the table's.
  struct Break {
    bool has_blank_line = false;
    bool has_text = false;
    bool has_caption = false;  // a line that ends in a colon
  };

  // What the lines of the present stretch are: rows of the present table; rows that fit it but may
  // belong to something else; rows of the earlier table; or misfits.
  enum class StretchKind { kRows, kRowsInDoubt, kRowsOfEarlier, kMisfits };

  bool read_line();
  std::string_view masked() const { return block_->masked_at(offset_); }
  bool is_wanted(const std::string& title) const;
  std::vector<std::shared_ptr<const Field>> columns_for(const std::vector<std::string>& titles);

  bool fits(const Table& table) const;
  bool lines_up(const Table& table, bool (*goes_with)(Span, Span)) const;
  bool is_message() const;
  void note_text();
  void apply_headings();
  bool take_titles(const Pending& pending, const ColumnTitles& naming);
  void doubt_names(const ColumnTitles& naming);
  void start_table(const Heading& heading, const ColumnTitles& naming);
  bool may_be_of_another_block() const;
  bool add_row();
  bool add_row_of_earlier();
  void continue_stretch(StretchKind kind, const Table& table, const PossibleFields& others);
  bool add_misfit();
  void end_stretch();

  std::vector<std::shared_ptr<const Field>> wanted_;  // each goes by the name or glob itself
  std::map<std::string, Column> columns_;             // by group
  uint64_t position_ = 0;
  uint64_t bytes_ = 0;
  bool gave_up_ = false;

  const Lines* block_ = nullptr;  // these three are the present line
  size_t offset_ = 0;
  TableLine line_;

  std::optional<Table> table_;
  std::optional<Table> earlier_;  // the last before it that has a wanted column
  bool interrupted_ = false;      // by a line that is no row, since the last that fitted
  Break break_;
  bool skips_numbers_ = false;     // until the next line of text, since nothing bears on them
  std::optional<Pending> titles_;  // the heading that is spaced like titles
  std::optional<Pending> words_;   // the heading after it, or else the latest
  PossibleFields mentioned_;       // the wanted names in any heading since the last row that fitted

  std::shared_ptr<const TextTable> stretch_;
  StretchKind stretch_kind_ = StretchKind::kRows;
};

}  // namespace assay
