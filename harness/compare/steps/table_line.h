// One line of a log, cut into cells as the row of a table would be.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace assay {

// Blanks end a cell, and so does the sign of a number that Fortran ran into the one before it. A
// mask's mark, spelt `mark`, has taken the blanks around it and is a cell of its own.
std::vector<Span> table_cells(std::string_view line, std::string_view mark);

enum class CellKind {
  kNumber,
  kMasked,   // it may have been anything
  kMissing,  // "n/a", "-", or the asterisks of a number that did not fit
  kWord,
  kPunctuation,
};

// A figure is a cell that is a number, or may have been one before a mask hid it.
constexpr bool is_figure(CellKind kind) {
  return kind == CellKind::kNumber || kind == CellKind::kMasked;
}

// Where a cell stood when it was printed, before any mask took its blanks.
struct CellPlace {
  Span columns;                  // in characters; they mean nothing after a tab
  bool follows_closely = false;  // one blank, or none, parts it from the cell before
  bool is_masked = false;
};

struct RowLayout {
  std::vector<CellPlace> cells;
  bool has_tabs = false;
};

// `masked` is as Lines::masked_at() gives it. Nothing if it is not known what a mark stands for.
std::optional<RowLayout> layout_of(std::string_view stored, std::string_view masked);

struct TableLine {
  std::string_view stored;
  std::vector<Span> cells;
  std::vector<CellKind> kinds;
  size_t numbers = 0;
  size_t figures = 0;
  size_t words = 0;
  size_t most_figures_in_a_row = 0;  // with no word between them

  // Replaces the contents with those of `line`. The storage is reused, since a log may have
  // millions of lines.
  void read(std::string_view line);

  // Whether a tab or several blanks part two of its cells, as they seldom do in prose.
  bool is_spaced() const;
};

}  // namespace assay
