// Compares one block of the rows of two sections. Threads may take the blocks in any order: their
// merged findings are what a single thread would have found.
#pragma once

#include <memory>

#include "compare/fields/field_stream.h"
#include "compare/findings.h"

namespace assay {

class MeasuredBounds;

struct ColumnPair {
  size_t expected = 0;  // their places in a row
  size_t actual = 0;
  Allowance allowance;
};

struct SectionPair {
  FieldStream& expected;
  FieldStream& actual;
  const Section& section;  // the expected one
  std::vector<ColumnPair> columns;
  bool counts_numbers = false;
  MeasuredBounds* measured = nullptr;  // if set, `columns` are in the order of their titles
};

// Two elements that differ.
struct ElementPair {
  uint64_t row = 0;
  size_t column = 0;  // among the pairs of columns
  uint64_t expected_line = 0;
  uint64_t actual_line = 0;
  std::string expected;  // the cell, or the element's bytes
  std::string actual;

  bool comes_before(const ElementPair& other) const {
    return std::pair(row, column) < std::pair(other.row, other.column);
  }
};

struct SectionFindings {
  static constexpr size_t kShownPairs = 5;

  struct Column {
    Tally tally;
    ElementPair worst;
    uint64_t texts = 0;  // pairs that differ and are not both numbers
    ElementPair first_text;
  };

  Difference difference = Difference::kNone;
  uint64_t numbers = 0;  // on the expected side, if they are counted
  std::array<std::vector<ElementPair>, kLevels> first;
  std::vector<std::unique_ptr<Column>> columns;  // null until something differs

  Column& column(size_t index);
  void merge(const SectionFindings& other);

  // Whether a pair that is well within this allowance would change nothing but its column's tally.
  bool needs_only_figures(const Allowance& allowance) const;

  // No ruling means that the two are not both numbers. `describe` is called only if it is needed.
  template <class Describe>
  void add(size_t index, uint64_t row, const std::optional<Ruling>& ruling, Describe describe) {
    Column& figures = column(index);
    difference = std::max(difference, ruling ? Difference::kNumeric : Difference::kText);
    if (ruling && figures.tally.add(*ruling, row)) figures.worst = describe();
    if (!ruling && figures.texts++ == 0) figures.first_text = describe();
    for (size_t level = 0; level <= (ruling ? ruling->level : kRejected); ++level) {
      if (first[level].size() < kShownPairs) first[level].push_back(describe());
    }
  }
};

// Adds to `found` the rows that both blocks have, the first of which is the section's row-th. Later
// calls with the same `found` must have later rows.
void compare_cells(const SectionPair& pair, const Rows& expected, const Rows& actual, uint64_t row,
                   SectionFindings& found);
void compare_elements(const SectionPair& pair, const Rows& expected, const Rows& actual,
                      uint64_t row, SectionFindings& found);

}  // namespace assay
