// Which words of a line of titles name which cell of the row under it. A wrong name would give a
// result the bounds of another, or hide it, so there are no names where the layout leaves a doubt.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace assay {

// One for each of `cells`, or none. `mark` is how the lines spell a mask's mark.
std::vector<std::string> column_names(std::string_view title_line, std::string_view row,
                                      const std::vector<Span>& cells, std::string_view mark);

}  // namespace assay
