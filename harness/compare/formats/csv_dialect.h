// How one CSV file is written, and how its records are cut into cells.
#pragma once

#include <string_view>

#include "compare/fields/field_reader.h"

namespace assay {

struct CsvDialect {
  char separator = ',';
  bool decimal_comma = false;
};

// Cuts a record into cells, without their quotes and the blanks around them. A number comes out
// with a decimal point and without grouping, however it was written. One that could be read in two
// ways, such as 1,234 in a file that shows no decimal comma, counts as a string, and so does one
// with leading zeros. Throws BadOutput for stray text after a quote.
void split_record(std::string_view record, const CsvDialect& dialect, Cells& cells);

// Turns lines into records, a block at a time: a line end in quotes stays inside its record, and
// blank lines go. A row of empty cells is a row.
class CsvRecords {
 public:
  // In a table of one column, a blank line between two rows is a missing value. It is kept once
  // `blanks_after` records have gone by.
  explicit CsvRecords(char separator, std::optional<uint64_t> blanks_after = std::nullopt)
      : separator_(separator), blanks_after_(blanks_after) {}

  // Changes `lines`. Throws BadOutput if a quote is still open after the `last`, or past a limit.
  void apply(Lines& lines, bool last);

 private:
  void add_line(std::string_view line, uint64_t number);
  void end_record();

  // Where the scan stands: before a cell's first character, in a cell without quotes, inside
  // quotes, or just after a quote, which either closes the cell or is the first of a doubled pair.
  enum class State { kCellStart, kPlain, kQuoted, kAfterQuote };

  char separator_;
  std::optional<uint64_t> blanks_after_;
  uint64_t count_ = 0;
  uint64_t blanks_ = 0;  // blank lines that no row has followed yet
  State state_ = State::kCellStart;
  std::string record_;
  uint64_t record_line_ = 0;
  Lines records_;
};

}  // namespace assay
