// Compares normalized lines that are paired by position. Only what differs is ever parsed.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "compare/bounds_finder.h"
#include "compare/findings.h"
#include "compare/steps/lines.h"
#include "compare/steps/tables.h"

namespace assay {

// An offset into each side.
struct OffsetPair {
  size_t expected = 0;
  size_t actual = 0;
};

// A block of each side. They have the same number of lines, or one has none because its side has
// ended.
struct BlockPair {
  const Lines& expected;
  const Lines& actual;
  uint64_t position;  // of their first lines, among all of the output
  const std::vector<TableRows>& tables;
};

// What comparing one BlockPair found.
struct BlockFindings {
  struct ColumnTally {
    Tally tally;
    OffsetPair worst;
  };

  Difference difference = Difference::kNone;
  FirstAtLevel<OffsetPair> first;
  uint64_t binary_lines = 0;
  uint64_t failed_in_doubt = 0;
  std::map<const Field*, ColumnTally> parts;  // by column; null for the numbers outside tables
};

// Each thread needs its own.
class LineComparer {
 public:
  explicit LineComparer(const CompareContext& context);

  BlockFindings compare_blocks(const BlockPair& blocks);

  // Where two lines, without their newlines, first differ at this level.
  std::optional<OffsetPair> first_difference(std::string_view expected, std::string_view actual,
                                             uint64_t position,
                                             const std::vector<TableRows>& tables, Level level);

 private:
  struct LinePair {
    std::string_view expected;
    std::string_view actual;
    OffsetPair start;  // in their blocks
    uint64_t position;
  };

  void compare_lines(const LinePair& lines, OffsetPair from, const std::vector<TableRows>& tables,
                     BlockFindings& findings);

  Ruling rule_as_measured(const LinePair& lines, size_t offset, const Token& expected,
                          const Token& actual);

  // The level that MeasuredBounds gave one number of the present block. It is kept because a
  // measured bound can be asked for only once, and the diff looks at the block's lines again.
  struct Measured {
    uint64_t position = 0;
    size_t offset = 0;
    uint64_t nth = 0;
    Level level = kDiffers;
  };

  const CompareContext& context_;
  BoundsFinder finder_;
  bool can_skim_;
  std::vector<Measured> measured_;
};

}  // namespace assay
