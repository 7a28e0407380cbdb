// After a line was inserted or lost, the figures of lines that were paired by position mean
// nothing. A second reading replaces them, and the diff, with those of the lines that belong
// together.
#pragma once

#include "compare/bounds_finder.h"
#include "compare/findings.h"
#include "compare/input.h"

namespace assay {

// The actual side has `surplus` more lines. If a side cannot be read again, there are no figures.
void realign_lines(const Input& expected, const Input& actual, const CompareContext& context,
                   int64_t surplus, Findings& findings);

}  // namespace assay
