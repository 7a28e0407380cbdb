// Pairs the lines or rows that belong together after some were inserted or lost. It looks only a
// little way ahead, and no verdict depends on it: the sides are already known to differ.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace assay {

struct LooseRow {
  std::string text;  // by which rows are told apart
  std::string raw;   // the caller's
  uint64_t line = 0;
};

struct Alignment {
  std::function<bool(LooseRow&)> next_expected;  // false at the end
  std::function<bool(LooseRow&)> next_actual;
  int64_t surplus = 0;  // how many more rows the actual side has

  // Gets every row once, in order. One of the two is null for a row without a partner.
  std::function<void(const LooseRow* expected, const LooseRow* actual)> visit;
};

void align(const Alignment& alignment);

}  // namespace assay
