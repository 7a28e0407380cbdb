// This folder compares every format but text, as fields. Start with field_reader.h, which says what
// sections, fields and rows are. field_comparer pairs the sections, section_comparer reads a pair
// of them in blocks, and row_comparer compares one block.
#pragma once

#include "compare/bounds_finder.h"
#include "compare/findings.h"
#include "compare/input.h"

namespace assay {

// Fields pair up by name, and their elements count as tokens. Throws BadOutput if a side is not in
// its format.
Findings compare_fields(Input& expected, Input& actual, const CompareContext& context);

}  // namespace assay
