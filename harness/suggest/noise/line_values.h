// The values on one line of a log, and what the line itself says that each of them is.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "suggest/noise/noise.h"

namespace assay {

// A number, or a value that is known by its shape, such as a date.
struct LineValue {
  Span span;
  std::string shape;      // a pattern for any such value; empty for a number
  size_t unit_size = 0;   // the length of the unit that follows it, with the blanks between
  bool is_index = false;  // part of a label, as in "time for 100 steps"
  std::string label;      // the words before it, as a phrase_of()
  Meaning meaning;
  std::string heading;      // the heading that gave it its meaning, if its own line did not
  bool in_column = false;   // that heading is the title of its column
  bool in_profile = false;  // its whole column is noise, although this cell may hold still
  // From the experiment:
  bool by_clock = false;     // it follows the clock, and has its meaning from that
  bool held_still = false;   // it is the same under every fake clock
  bool is_unsteady = false;  // it moved, but not with the clock

  bool is_number() const { return shape.empty(); }
};

inline constexpr std::string_view kRestOfLine = ".*";

// A longer line is data, and a pattern for it would not be read.
inline constexpr size_t kLongestNoisyLine = 2000;

// The values on the line, from left to right and with no overlap. `line` is the text of a
// ReadableLine.
std::vector<LineValue> values_on(std::string_view line);

// The same values, with only what their shapes say.
std::vector<LineValue> unlabelled_values_on(std::string_view line);

// Whether a date is of this year, or labelled as that of a build.
bool is_recent_date(const LineValue& value, std::string_view text);

// Whether a value that has not moved is still no result: a date, a host, a toolchain, the process's
// own memory, or a time by its own unit and few digits.
bool may_hold_still(const LineValue& value, std::string_view text);

// What follows "NAME =" or "NAME:", as one value.
std::optional<LineValue> setting_on(std::string_view line);

// How many significant digits a number is printed with. 0.00120 has three, and zero has none.
size_t significant_digits(std::string_view number);

}  // namespace assay
