// The part of a comparison's diff that a format has room for.
#pragma once

#include <string>
#include <vector>

#include "model/comparison.h"
#include "model/marked_text.h"

namespace assay {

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

// Carets to print under a row of the window, for readers without colour. Empty if it has no marks,
// or is a removed line and the added ones carry them.
std::string carets_under(const DiffRow& row, const DiffWindow& window);

}  // namespace assay
