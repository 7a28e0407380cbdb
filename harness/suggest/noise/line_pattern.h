// Patterns for lines of a log, as a person would write them: anchored, with the words spelled out
// and the values and the padding left open.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "suggest/noise/line_values.h"

namespace assay {

// A pattern in parts, so that those which differ only in `label` and `gap` can be joined into one.
struct LinePattern {
  std::string indent;
  std::string label;
  std::string gap;  // the blanks that align a colon
  std::string rest;

  std::string text() const { return "^" + indent + label + gap + rest; }
};

// Where a pattern ends: after its last group, or at the end of the line.
enum class PatternExtent { kLastCapture, kWholeLine };

// The pattern for a line. `captured` has the indices, in rising order, of the `values` that get a
// group. "took 12 ms" gives '^took +(\S+) ms'.
LinePattern pattern_of(std::string_view line, const std::vector<LineValue>& values,
                       const std::vector<size_t>& captured, PatternExtent extent);

// Matches the lines that differ from this one only in their values and their padding.
std::string pattern_of_kind(std::string_view line);

// A pattern that matches any of these: "a" for one, and "(?:a|b)" for two.
std::string any_of_patterns(const std::vector<std::string>& patterns);

}  // namespace assay
