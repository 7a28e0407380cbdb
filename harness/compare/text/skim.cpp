#include "compare/text/skim.h"

#include <cstring>

#include "compare/numbers/plain_number.h"

namespace assay {
namespace {

bool ends_word(char c) { return c == ' ' || c == '\n' || c == '\t'; }

// Moves past a word that both sides have, unless it bears on how the next is read.
bool skip_equal_word(const char*& left, const char*& right) {
  size_t size = 0;
  while (left[size] == right[size] && !ends_word(left[size])) ++size;
  if (size == 0 || !ends_word(left[size]) || !ends_word(right[size]) || left[size - 1] == '-' ||
      left[size - 1] == '+') {
    return false;
  }
  left += size;
  right += size;
  return true;
}

// Moves to the line's end, or to the first pair that it cannot take.
[[gnu::always_inline]] inline bool skim_line(const char*& left, const char*& right,
                                             uint64_t position, const Bounds& bounds,
                                             Tally& tally) {
  while (true) {
    while (*left == ' ' || *left == '\t') ++left;
    while (*right == ' ' || *right == '\t') ++right;
    if (*left == '\n' || *right == '\n') return *left == *right;
    const PlainNumber one = read_plain_number(left);
    const PlainNumber other = read_plain_number(right);
    const bool both_plain =
        one.end && other.end && *one.end == *other.end && (ends_word(*one.end) || *one.end == ',');
    if (both_plain && (one.value == other.value
                           ? one.end - left == other.end - right &&
                                 std::memcmp(left, right, static_cast<size_t>(one.end - left)) == 0
                           : one.has_point && other.has_point &&
                                 tally.add_if_usual(one.value, other.value, bounds, position))) {
      const bool ends_line = *one.end == '\n';
      left = one.end + !ends_line;
      right = other.end + !ends_line;
      if (ends_line) return true;
    } else if (!skip_equal_word(left, right)) {
      return false;
    }
  }
}

}  // namespace

Skimmed skim(const BlockPair& blocks, Skimmed from, uint64_t end, const Bounds& bounds,
             Tally& tally) {
  const char* const expected = blocks.expected.text().data();
  const char* const actual = blocks.actual.text().data();
  const char* left = expected + from.line.expected;
  const char* right = actual + from.line.actual;
  const auto place = [&] {
    return Place{static_cast<size_t>(left - expected), static_cast<size_t>(right - actual)};
  };
  for (bool moved = true; moved && from.position < end; ++from.position) {
    const uint64_t before = tally.numbers.differing;
    if (!skim_line(left, right, from.position, bounds, tally)) {
      from.in_line = {place().expected - from.line.expected, place().actual - from.line.actual};
      break;
    }
    ++left;
    ++right;
    from.line = place();
    moved = tally.numbers.differing > before;
  }
  return from;
}

}  // namespace assay
