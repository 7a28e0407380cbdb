// Reads a log from the top. A value that its own line does not explain gets its meaning from the
// title of its column, the heading of its section, or a label on the line above.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "suggest/noise/line_values.h"

namespace assay {

struct LogLine {
  std::vector<LineValue> values;
  std::string heading;       // the nearest line above that has words and no values
  bool is_heading = false;   // this line has words and no values
  bool is_row = false;       // this line is a row of a table that has a column of times
  bool under_label = false;  // this line is a lone value, which the line before it names
};

// A heading starts a block, and a blank line or a ruler after the block's first line ends it.
// Inside a block, a line is a row if it fits the heading's columns, and else an entry of the
// section.
class LogReader {
 public:
  // Must be given the lines in order. `line` is the text of a ReadableLine.
  LogLine read(std::string_view line);

 private:
  struct Column {
    Span span;
    std::string title;
    Meaning meaning;
  };
  using Header = std::vector<Column>;

  static void mark_shares(Header& header);
  static Header header_of(std::string_view line, const std::vector<Span>& cells);
  void start_heading(std::string_view line);
  void add_upper_titles(const Header& upper);
  bool add_units(std::string_view line);
  void end_block();
  bool read_row(std::string_view line, std::vector<LineValue>& values) const;
  void read_entry(std::vector<LineValue>& values) const;

  std::string heading_;
  Meaning section_;                // what the heading says of the entries under it
  std::vector<Header> headers_;    // the ways in which the heading can be cut into columns
  std::vector<Header> ruled_off_;  // the headers of a table that a ruler has just closed
  std::optional<size_t> indent_;   // of the first line under the heading, once it has come
  size_t heading_indent_ = 0;
  bool after_heading_ = false;  // no line with values has come since the heading
  bool has_two_lines_ = false;  // the titles take two lines, so they cannot be counted off
};

}  // namespace assay
