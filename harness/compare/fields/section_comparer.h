// Compares two sections to their ends, on several threads if they are long, in constant memory.
#pragma once

#include <deque>

#include "compare/fields/row_comparer.h"

namespace assay {

struct SectionOutcome {
  SectionFindings found;
  TokenCounts rows;
  // A table's first row that has no partner. Only one side of the pair is set.
  std::optional<ElementPair> first_unpaired;
};

// One object serves all sections of an output, so that their buffers are allocated once.
class SectionComparer {
 public:
  explicit SectionComparer(const Tuning& tuning) : tuning_(tuning) {}

  // Pairs the rows by position.
  SectionOutcome compare(const SectionPair& pair);

 private:
  struct Worker {
    Rows expected;
    Rows actual;
    SectionFindings found;
  };

  const Tuning& tuning_;
  std::deque<Worker> workers_;
};

// Pairs the rows of two tables that belong together, when the actual one has `surplus` more.
SectionOutcome compare_realigned(const SectionPair& pair, int64_t surplus);

}  // namespace assay
