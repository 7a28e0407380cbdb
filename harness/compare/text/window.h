// Keeps the few lines around the first difference at one level, as the blocks go by.
#pragma once

#include <optional>

#include "compare/diff.h"
#include "compare/steps/lines.h"
#include "compare/text/line_comparer.h"

namespace assay {

class LineWindow {
 public:
  static constexpr size_t kLines = 40;
  static constexpr size_t kLinesBefore = 2;

  explicit LineWindow(Level level) : level_(level) {}

  // Takes the next pair of blocks. `found` is where they first differ at this window's level.
  void watch(const BlockPair& blocks, const std::optional<OffsetPair>& found,
             LineComparer& comparer);

  std::optional<Evidence> evidence(Difference worst) const;

 private:
  void add_pair(LineCursor& expected, LineCursor& actual, uint64_t position,
                const std::vector<TableRows>& tables, LineComparer& comparer);

  Level level_;
  std::optional<DifferencePlace> first_;
  WindowSides sides_;
};

// Describes the lines, the column and the field at these offsets, for a report.
DifferencePlace place_in(const BlockPair& blocks, OffsetPair place);

// The column, in characters and from 1, of `offset` in a line.
uint64_t column_of(std::string_view line, size_t offset);

}  // namespace assay
