// Patterns for lines of a log, as a person would write them: anchored, with the words spelled out
// and the values and the padding left open.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "suggest/noise/line_values.h"

namespace assay {

// Patterns that differ only in `label` and `gap` can be joined.
struct LinePattern {
  std::string indent;
  std::string label;
  std::string gap;  // the blanks that align a colon
  std::string rest;

  std::string text() const { return "^" + indent + label + gap + rest; }
};

enum class Reach { kLastCapture, kWholeLine };

// `captured` holds, in order, the places in `values` of those that get a group.
LinePattern pattern_of(std::string_view line, const std::vector<LineValue>& values,
                       const std::vector<size_t>& captured, Reach reach);

// Matches the lines that differ from this one only in their values and their padding.
std::string pattern_of_kind(std::string_view line);

// "a", or "(?:a|b)".
std::string any_of_patterns(const std::vector<std::string>& patterns);

}  // namespace assay
