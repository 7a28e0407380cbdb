// A banner is a line in which a program names the compiler or the flags that built it. Its numbers
// may differ between the sides, but the same line may go on to a result, which may not.
#pragma once

#include <string_view>
#include <vector>

#include "base/text.h"

namespace assay {

// The numbers of a readable line that are no version, build date or argument of a flag. In
// "gcc 12.2 20220819 -j 4: sum 17" that is only 17. A number in doubt is a result.
std::vector<Span> results_in_banner(std::string_view line);

// Whether one of results_in_banner() overlaps `part` of the line.
bool holds_result(std::string_view line, Span part);

}  // namespace assay
