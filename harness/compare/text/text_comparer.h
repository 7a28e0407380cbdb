// This folder compares two logs. Start here: compare_text() skips the start that both have in
// common, pipeline.h spreads the rest over threads, and line_comparer.h compares each pair of
// lines. The other files make that faster, or collect what a report shows.
#pragma once

#include "compare/bounds_finder.h"
#include "compare/findings.h"
#include "compare/input.h"

namespace assay {

// The verdict takes one reading from front to back, so either side may be a pipe.
Findings compare_text(Input& expected, Input& actual, const CompareContext& context);

}  // namespace assay
