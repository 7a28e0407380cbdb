// The fast path for lines in which numbers moved a little. It handles only equal words, and plain
// floats that are well within the bounds, and leaves all else to LineComparer.
#pragma once

#include "compare/text/line_comparer.h"

namespace assay {

// How far skim() has come.
struct SkimPosition {
  OffsetPair line;     // the start of the present line, in each block
  OffsetPair in_line;  // offsets in that line; all before them is in the tally
  uint64_t position = 0;
  uint64_t retry_at = 0;  // skimming again before this position would fail again
};

// Skims from the start of a line. It stops at the position `end`, at anything unusual, or after a
// line in which nothing moved. The blocks must hold no NUL.
SkimPosition skim(const BlockPair& blocks, SkimPosition from, uint64_t end, const Bounds& bounds,
                  BlockFindings::ColumnTally& part);

}  // namespace assay
