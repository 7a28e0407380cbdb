// The order of `sort`. A number that moves a little keeps its place, however its text changes.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "compare/steps/pattern.h"

namespace assay {

// Whether `a` sorts before `b`. Texts are compared token by token: numbers by value, then NaN,
// then words and marks by their bytes. Texts of equal value, such as "1.0" and "1.00", go by their
// bytes.
bool sorts_before(std::string_view a, std::string_view b);

// Stored lines, each with its number in the raw file.
using NumberedLines = std::vector<std::pair<std::string_view, uint64_t>>;

void sort_lines(NumberedLines& lines);

// Sorts by what the pattern's groups first capture. Lines of one key keep their order, and lines
// that do not match come first.
void sort_by_key(NumberedLines& lines, const Pattern& pattern);

}  // namespace assay
