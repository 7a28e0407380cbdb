// Compares what is left of two outputs, on several threads and in constant memory.
//
// Each thread takes a ticket and then goes through four stages: it normalizes the next block of the
// expected side, takes as many lines from the actual side, compares them, and adds what it found to
// the whole. Only the comparing runs in any order, so the result is that of one thread; and a block
// stays in the cache of the core that read it.
#pragma once

#include "compare/bounds_finder.h"
#include "compare/findings.h"

namespace assay {

struct TextSide {
  ByteSource& source;
  Normalizer normalizer;
};

// `position` lines have been compared before, and `tables` has seen them. Adds to `findings`, and
// returns how many more lines the actual side has.
int64_t compare_in_parallel(TextSide& expected, TextSide& actual, const CompareContext& context,
                            uint64_t position, TableTracker& tables, Findings& findings);

}  // namespace assay
