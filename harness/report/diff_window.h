// The part of a comparison's diff that a format has room for.
#pragma once

#include <string>
#include <vector>

#include "model/comparison.h"
#include "model/marked_text.h"

namespace assay {

// The most lines of a diff that any format shows.
inline constexpr size_t kWholeDiff = 60;

struct DiffRow {
  DiffSign sign = DiffSign::kContext;
  uint64_t line = 0;
  std::vector<TextPiece> pieces;

  std::string text() const;
};

struct DiffWindow {
  std::vector<DiffRow> rows;
  size_t left_out = 0;
};

// The `most` lines nearest to the first difference, so that what was removed keeps what replaced
// it. A comparison without a diff gives the two sides of its first difference.
DiffWindow window_of(const Comparison& comparison, size_t most);

// Carets to print under the marked parts of a row, for readers without colour. Empty if the row has
// no marks, or if it is a removed line and an added line has marks.
std::string carets_under(const DiffRow& row, const DiffWindow& window);

}  // namespace assay
