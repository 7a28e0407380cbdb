// Reads a log from the top, and gives a value that its own line does not explain the meaning of
// the column, the section or the label above it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "suggest/noise/line_values.h"

namespace assay {

struct LogLine {
  std::vector<LineValue> values;
  std::string heading;       // the nearest line above that has words and no values
  bool is_heading = false;   // this is such a line
  bool is_row = false;       // of a table that has a column of times
  bool under_label = false;  // a lone value, which the line before names
};

class LogReader {
 public:
  // `line` is readable text.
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
  Meaning section_;
  std::vector<Header> headers_;    // the ways in which the heading can be cut into columns
  std::vector<Header> ruled_off_;  // those of a table that the line before has closed
  std::optional<size_t> indent_;   // of the first line under the heading
  size_t heading_indent_ = 0;
  bool after_heading_ = false;
  bool has_two_lines_ = false;  // of titles, whose cells then cannot be counted
};

}  // namespace assay
