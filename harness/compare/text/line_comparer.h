// Compares normalized lines that are paired by position. Only what differs is ever parsed.
#pragma once

#include <string_view>
#include <vector>

#include "compare/findings.h"
#include "compare/steps/pattern.h"

namespace assay {

// An offset into each side.
struct Place {
  size_t expected = 0;
  size_t actual = 0;
};

struct LineFindings {
  Difference difference = Difference::kNone;
  FirstAtLevel<Place> first;
};

// For one thread.
class LineComparer {
 public:
  explicit LineComparer(const Policy& policy);

  // Two blocks of as many lines, the first of which is the position-th of its output.
  LineFindings compare_blocks(std::string_view expected, std::string_view actual, uint64_t position,
                              Tally& tally) const;

  // Two lines that differ, without their newlines.
  LineFindings compare_lines(std::string_view expected, std::string_view actual, uint64_t position,
                             Tally& tally) const;

 private:
  const Bounds& bounds_for(std::string_view expected_line) const;

  const Policy& policy_;
  std::vector<Pattern> line_patterns_;
};

}  // namespace assay
