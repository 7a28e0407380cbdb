// Finds the blank-separated tables of a log: a line of titles, and then rows with as many cells. A
// table ends at the first line that has another count, or a word where its first row had a number.
// It goes on after a line that starts with "warning", "note:" or "info:".
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "compare/field.h"
#include "compare/steps/lines.h"
#include "model/policy.h"

namespace assay {

struct TextTable {
  // Tables that repeat a title share its field, and go on counting its rows.
  std::vector<std::shared_ptr<const Field>> columns;
  std::vector<uint64_t> first_index;
  uint64_t position = 0;  // of its first row, among all lines
};

struct TableRows {
  std::shared_ptr<const TextTable> table;
  uint64_t begin = 0;  // positions among all lines
  uint64_t end = 0;
  Span bytes;  // in the block
};

struct TableCell {
  const Field* field = nullptr;  // null outside any table
  uint64_t index = 0;
};

// Blanks end a cell, and so does the sign of a number that Fortran ran into the one before it. A
// mask's mark, spelt `mark`, has taken the blanks around it and is a cell of its own.
std::vector<Span> table_cells(std::string_view line, std::string_view mark);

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

class TableTracker {
 public:
  // Most cells of a row must be numbers, unless a title is one of `wanted`. If none is wanted, the
  // titles only serve reports, which is not worth the time in a large log: it then gives up.
  explicit TableTracker(std::vector<std::string> wanted, std::vector<FieldBounds> strict = {})
      : wanted_(std::move(wanted)), strict_(std::move(strict)) {}

  // The rows in the next block of stored lines. Throws BadOutput past a limit on titles, and an
  // Error if a table that gets no names has a title that one of the `strict` entries names.
  std::vector<TableRows> scan(const Lines& block);

  bool gave_up() const { return gave_up_; }

 private:
  struct Column {
    std::shared_ptr<const Field> field;
    uint64_t rows = 0;
  };

  struct BlockLine {
    std::string_view text;
    const Lines& block;
    size_t offset;

    std::string_view masked() const { return block.masked_at(offset); }
  };

  bool is_row(const BlockLine& whole);
  bool continues_table(std::string_view line, const std::vector<Span>& cells) const;
  bool starts_table(const BlockLine& whole, const std::vector<Span>& cells);
  void refuse_lost_bounds(const BlockLine& whole, const std::vector<Span>& cells) const;
  void note_titles(const BlockLine& whole, const std::vector<Span>& cells);
  void end_table();

  std::vector<std::string> wanted_;
  std::vector<FieldBounds> strict_;
  uint64_t position_ = 0;
  uint64_t bytes_ = 0;
  bool gave_up_ = false;
  std::vector<std::string> titles_;  // of a table that a remark has interrupted
  std::string title_line_;           // of a table that may start on the next line
  std::string title_masked_;
  std::shared_ptr<const TextTable> table_;
  std::vector<bool> numeric_;
  std::map<std::string, Column> columns_;  // by group
};

}  // namespace assay
