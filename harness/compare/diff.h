// A diff for people to read. dtl takes seconds on large inputs, so it sees only a few lines, and no
// verdict depends on it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/comparison.h"

namespace assay {

// One of the few lines around a difference.
struct WindowLine {
  uint64_t number = 0;
  size_t identity = 0;  // equal for lines that agree
  std::string text;     // printable, and cut if long
};

struct WindowSides {
  std::vector<WindowLine> expected;
  std::vector<WindowLine> actual;
  bool cut_short = false;  // more lines follow
};

// With `realign`, lines may have been inserted or removed; otherwise they pair up by position.
std::vector<DiffLine> diff_of(const WindowSides& window, bool realign);

// A stored line as printable text; of a long one, the part around `offset`.
std::string excerpt_of(std::string_view stored_line, size_t offset);

}  // namespace assay
