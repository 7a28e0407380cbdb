// Pairs the lines or rows that belong together after some were inserted or lost. It looks only a
// little way ahead, and no verdict depends on it: the sides are already known to differ.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace assay {

// A line of a log or a row of a table, on its way through align().
struct AlignedRow {
  std::string text;  // what is compared to find the row's partner
  std::string raw;   // any data of the caller's, which is only passed on
  uint64_t line = 0;
};

// The input and the output of align().
struct Alignment {
  std::function<bool(AlignedRow&)> next_expected;  // false at the end
  std::function<bool(AlignedRow&)> next_actual;
  int64_t surplus = 0;  // how many more rows the actual side has

  // Gets every row once, in order. One of the two is null for a row without a partner.
  std::function<void(const AlignedRow* expected, const AlignedRow* actual)> visit;
};

void align(const Alignment& alignment);

}  // namespace assay
