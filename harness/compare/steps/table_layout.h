// Where the cells of a line of titles and of the row under it stood when they were printed: before
// any mask took their blanks, and with tabs and letters of several bytes as a terminal shows them.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace assay {

struct MaskedLine {
  std::string_view stored;
  std::string_view masked;  // as Lines::masked_at() gives it
};

struct CellPlace {
  Span columns;
  bool follows_closely = false;  // one blank, or none, parts it from the cell before
};

struct TableLayout {
  std::vector<CellPlace> titles;
  std::vector<CellPlace> cells;
};

// Nothing if it is not known what a mark stands for.
std::optional<TableLayout> layout_of(MaskedLine titles, MaskedLine row);

}  // namespace assay
