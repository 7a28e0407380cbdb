// The values on one line of a log, and what the line itself says that each of them is.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "suggest/noise/noise.h"

namespace assay {

struct LineValue {
  Span span;
  std::string_view shape;  // a pattern for any such value; empty for a number
  size_t unit_size = 0;
  bool is_index = false;  // part of a label, as in "time for 100 steps"
  std::string label;      // as a phrase
  Meaning meaning;
  std::string heading;  // what gave it its meaning, if its own line did not
  bool in_column = false;

  bool is_number() const { return shape.empty(); }
};

inline constexpr std::string_view kRestOfLine = ".*";

// In order, and apart from each other. `line` is readable text.
std::vector<LineValue> values_on(std::string_view line);

// What follows "NAME =" or "NAME:", as one value.
std::optional<LineValue> setting_on(std::string_view line);

// 0.00120 has three, and zero has none.
size_t significant_digits(std::string_view number);

}  // namespace assay
