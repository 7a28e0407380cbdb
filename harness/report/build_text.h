// The phrases in which every format describes compile time and code size.
#pragma once

#include <string>
#include <vector>

#include "model/build_summary.h"

namespace assay {

// "compile time +12.0%, code size -4.8% (geometric means over 9 builds)".
std::string describe_builds(const BuildSummary& summary);

// "compile time 1.2 s -> 1.5 s (+25.0%), code size 10 KB -> 9 KB (-10.0%)". Empty if nothing was
// built.
std::string describe_build(const Result& result);

// A heading, then the `most` builds whose code size changed most.
std::vector<std::vector<std::string>> build_table(const Report& report, const BuildSummary& summary,
                                                  size_t most);

}  // namespace assay
