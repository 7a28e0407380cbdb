#include "compare/text/skim.h"

#include <cstring>

#include "compare/numbers/plain_number.h"
#include "compare/numbers/usual_floats.h"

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

struct SkimmedPairs {
  PairBatch batch;
  std::array<std::pair<const char*, const char*>, PairBatch::kCapacity> places;
};

enum class SkimStop { kLineEnd, kUnusual, kFull };

[[gnu::always_inline]] inline SkimStop skim_line(const char*& left, const char*& right,
                                                 SkimmedPairs& gathered) {
  while (gathered.batch.size() < PairBatch::kCapacity) {
    while (*left == ' ' || *left == '\t') ++left;
    while (*right == ' ' || *right == '\t') ++right;
    if (*left == '\n' || *right == '\n')
      return *left == *right ? SkimStop::kLineEnd : SkimStop::kUnusual;
    const PlainNumber one = read_plain_number(left);
    const PlainNumber other = read_plain_number(right);
    const bool both_plain =
        one.end && other.end && *one.end == *other.end && (ends_word(*one.end) || *one.end == ',');
    // Unlike the values, the digits are known at once.
    if (both_plain && one.digits != other.digits && one.has_point && other.has_point) {
      gathered.places[gathered.batch.size()] = {left, right};
      gathered.batch.push(one.value, other.value);
    } else if (!both_plain || one.end - left != other.end - right ||
               std::memcmp(left, right, static_cast<size_t>(one.end - left)) != 0) {
      if (!skip_equal_word(left, right)) return SkimStop::kUnusual;
      continue;
    }
    const bool ends_line = *one.end == '\n';
    left = one.end + !ends_line;
    right = other.end + !ends_line;
    if (ends_line) return SkimStop::kLineEnd;
  }
  return SkimStop::kFull;
}

}  // namespace

SkimPosition skim(const BlockPair& blocks, SkimPosition from, uint64_t end, const Bounds& bounds,
                  BlockFindings::ColumnTally& part) {
  const char* const expected = blocks.expected.text().data();
  const char* const actual = blocks.actual.text().data();
  const auto place_of = [&](const char* one, const char* other) {
    return OffsetPair{static_cast<size_t>(one - expected), static_cast<size_t>(other - actual)};
  };
  const char* left = expected + from.line.expected;
  const char* right = actual + from.line.actual;
  SkimmedPairs gathered;
  for (bool goes_on = true; goes_on && from.position < end;) {
    SkimPosition reached = from;
    SkimStop stop = SkimStop::kLineEnd;
    for (const uint64_t last = std::min(end, bucket_end(from.position));
         goes_on && reached.position < last; ++reached.position) {
      const size_t before = gathered.batch.size();
      stop = skim_line(left, right, gathered);
      if (stop != SkimStop::kLineEnd) break;
      reached.line = place_of(++left, ++right);
      goes_on = gathered.batch.size() > before ||
                (reached.position == from.position && from.in_line.expected > 0);
    }
    const OffsetPair here = place_of(left, right);
    reached.in_line = {here.expected - reached.line.expected, here.actual - reached.line.actual};
    const PairBatch::Outcome outcome = gathered.batch.add_to(part.tally, bounds, from.position);
    if (!outcome.added) {
      from.retry_at = reached.position + 1;
      break;
    }
    if (outcome.worst) part.worst = std::apply(place_of, gathered.places[*outcome.worst]);
    from = reached;
    goes_on = goes_on && stop != SkimStop::kUnusual;
  }
  return from;
}

}  // namespace assay
