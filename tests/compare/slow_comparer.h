// Comparing as the manual describes it: every token of every line, with no shortcut.
#pragma once

#include <string>

#include "compare/options.h"
#include "model/comparison.h"

namespace assay::slow {

// Fills in the verdict, the difference, the figures, and the lines and column of `first`. Under
// `exact` there is no column.
Comparison compare(const std::string& expected, const std::string& actual, const Reading& reading,
                   const Policy& policy);

}  // namespace assay::slow
