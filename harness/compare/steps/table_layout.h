// Where the cells of a line of titles and of the row under it stood when they were printed: before
// any mask took their blanks, and with each tab as wide as it was meant to be.
#pragma once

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
  bool is_masked = false;
  bool is_plain_number = false;  // not a unit, a time of day or the like
};

struct TableLayout {
  std::vector<CellPlace> titles;
  std::vector<CellPlace> cells;
};

// None if it is not known what a mark stands for. Two if the lines are not ASCII, since some
// programs pad by letters and others by bytes.
std::vector<TableLayout> layouts_of(MaskedLine titles, MaskedLine row);

}  // namespace assay
