// The order of `sort`. A number that moves a little keeps its place, however its text changes.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>
#include <vector>

#include "compare/steps/pattern.h"

namespace assay {

// Token by token: numbers by value, then NaN, then words and marks by their bytes.
std::weak_ordering order_by_value(std::string_view a, std::string_view b);

// Stored lines, each with its number in the raw file.
using NumberedLines = std::vector<std::pair<std::string_view, uint64_t>>;

void sort_lines(NumberedLines& lines);

// By what the pattern's groups first capture. Lines of one key keep their order, and those that do
// not match come first.
void sort_by_key(NumberedLines& lines, const Pattern& pattern);

}  // namespace assay
