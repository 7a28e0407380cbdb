// The fast way through lines in which numbers moved a little. It takes only what needs no thought:
// equal words, and plain floats that are well within the bounds.
#pragma once

#include "compare/text/line_comparer.h"

namespace assay {

struct Skimmed {
  Place line;     // in the blocks
  Place in_line;  // all before it is in the tally
  uint64_t position = 0;
  uint64_t retry_at = 0;  // a pair before this position is unusual
};

// From the start of a line until the position `end`, anything unusual, or a line that follows one
// in which nothing moved. The blocks hold no NUL.
Skimmed skim(const BlockPair& blocks, Skimmed from, uint64_t end, const Bounds& bounds,
             BlockFindings::Part& part);

}  // namespace assay
