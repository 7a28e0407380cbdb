// Keeps the few lines around the first difference at one level, as the blocks go by.
#pragma once

#include <optional>

#include "compare/diff.h"
#include "compare/steps/lines.h"
#include "compare/text/line_comparer.h"

namespace assay {

class Window {
 public:
  explicit Window(Level level) : level_(level) {}

  // The next two blocks, in order. They have as many lines, or one has none because its side has
  // ended. `found` is where they first differ at this window's level, if they do.
  void watch(const Lines& expected, const Lines& actual, const std::optional<Place>& found,
             const LineComparer& comparer);

  std::optional<Evidence> evidence(Difference worst) const;

 private:
  void open(LineCursor& expected, LineCursor& actual, Place found);
  void add_pair(LineCursor& expected, LineCursor& actual, const LineComparer& comparer);

  Level level_;
  std::optional<FirstDifference> first_;
  WindowSides sides_;
};

// The column, in characters and from 1, of `offset` in a line.
uint64_t column_of(std::string_view line, size_t offset);

}  // namespace assay
