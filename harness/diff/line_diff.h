// The two disassemblies of a function, as a unified diff.
#pragma once

#include "diff/code_change.h"

namespace assay::diff {

// Each line starts with "-", "+" or a blank, or is "..." for unchanged lines that are left out.
std::vector<std::string> line_diff(const FunctionChange& change);

}  // namespace assay::diff
