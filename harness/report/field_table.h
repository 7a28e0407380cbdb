// The fields that differ, as a table that every format shows.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "model/comparison.h"

namespace assay {

using FieldRow = std::array<std::string, 6>;

// A heading and at most `most` fields, the worst first, then a row that counts the others. Empty
// if no named field differs. The cells are printable.
std::vector<FieldRow> field_table(const Comparison& comparison, size_t most);

// The table as lines of text, in columns.
std::vector<std::string> field_table_lines(const Comparison& comparison, size_t most);

// The field's name. If fields of several outputs differ, the output's name comes first.
std::string title_of(const FieldFigures& field, const Comparison& comparison);

}  // namespace assay
