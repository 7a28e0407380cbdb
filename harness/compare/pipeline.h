// Compares what is left of two outputs, on several threads and in constant memory.
//
// Each thread takes a ticket and then goes through four stages: it normalizes the next block of the
// expected side, takes as many lines from the actual side, compares them, and adds what it found to
// the whole. Only the comparing runs in any order, so the result is that of one thread; and a block
// stays in the cache of the core that read it.
#pragma once

#include "compare/findings.h"
#include "compare/options.h"

namespace assay {

struct TextSide {
  ByteSource& source;
  Normalizer normalizer;
};

// `position` lines have been compared before. Adds to `findings`.
void compare_in_parallel(TextSide& expected, TextSide& actual, const Policy& policy,
                         const Tuning& tuning, uint64_t position, Findings& findings);

}  // namespace assay
