#include "compare/text/line_comparer.h"

#include <algorithm>
#include <cmath>

#include "compare/numbers/decimal_comma.h"
#include "compare/steps/lines.h"

namespace assay {
namespace {

void note_first(LineFindings& findings, Level level, Place place) {
  for (size_t lower = 0; lower <= level; ++lower) {
    if (!findings.first[lower]) findings.first[lower] = place;
  }
}

// Moves `at` to the last blank of what both lines have in common from there on. Returns where in
// the expected line that common text ends.
size_t skip_common_words(std::string_view expected, std::string_view actual, Place& at) {
  const size_t common = common_prefix_size(expected.substr(at.expected), actual.substr(at.actual));
  const size_t common_end = at.expected + common;
  const size_t skipped = fresh_start(expected.substr(at.expected), common);
  at = {at.expected + skipped, at.actual + skipped};
  return common_end;
}

}  // namespace

LineComparer::LineComparer(const Policy& policy) : policy_(policy) {
  for (const LineBounds& line : policy.lines) line_patterns_.emplace_back(line.match);
}

const Bounds& LineComparer::bounds_for(std::string_view expected_line) const {
  for (size_t i = 0; i < line_patterns_.size(); ++i) {
    if (line_patterns_[i].matches(expected_line)) return policy_.lines[i].bounds;
  }
  return policy_.bounds;
}

LineFindings LineComparer::compare_blocks(std::string_view expected, std::string_view actual,
                                          uint64_t position, Tally& tally) const {
  LineFindings findings;
  for (Place at; at.expected < expected.size(); ++position) {
    const std::string_view expected_rest = expected.substr(at.expected);
    const std::string_view actual_rest = actual.substr(at.actual);
    const size_t common = common_prefix_size(expected_rest, actual_rest);
    if (common == expected_rest.size()) break;

    const Span expected_line = line_around(expected_rest, common);
    const Span actual_line = {expected_line.begin, actual_rest.find('\n', common) + 1};
    if (expected_line.begin > 0)
      position += count_newlines(expected_rest.substr(0, expected_line.begin));
    const LineFindings line =
        compare_lines(without_newline(expected_rest, expected_line),
                      without_newline(actual_rest, actual_line), position, tally);
    findings.difference = std::max(findings.difference, line.difference);
    for (size_t level = 0; level < kLevels; ++level) {
      if (findings.first[level] || !line.first[level]) continue;
      findings.first[level] = {at.expected + expected_line.begin + line.first[level]->expected,
                               at.actual + actual_line.begin + line.first[level]->actual};
    }
    at = {at.expected + expected_line.end, at.actual + actual_line.end};
  }
  return findings;
}

LineFindings LineComparer::compare_lines(std::string_view expected, std::string_view actual,
                                         uint64_t position, Tally& tally) const {
  const bool tolerant = policy_.kind == PolicyKind::kTolerance;
  LineFindings findings = {.difference = Difference::kSpacing};
  const Bounds* bounds = nullptr;
  Place at;
  const size_t first_differing_byte = skip_common_words(expected, actual, at);
  if (expected.find('\0') != std::string_view::npos ||
      actual.find('\0') != std::string_view::npos) {
    const Place place = {first_differing_byte, first_differing_byte};
    ++tally.binary_lines;
    return {Difference::kText, {place, place, place}};
  }
  size_t common_end = first_differing_byte;
  while (true) {
    const Token left = next_token(expected, at.expected);
    const Token right = next_token(actual, at.actual);
    const bool left_ended = left.kind == Token::Kind::kEnd;
    const bool right_ended = right.kind == Token::Kind::kEnd;
    if (left_ended && right_ended) break;
    const bool numbers = left.is_number() && right.is_number();
    // Comparing values is quicker than comparing texts. Unlike !=, this is false for two NaNs.
    const bool apart = numbers && std::islessgreater(left.value, right.value);
    if (!apart && left.text == right.text) {
      if (at.expected > common_end) common_end = skip_common_words(expected, actual, at);
      continue;
    }

    const Place place = {at.expected - left.text.size(), at.actual - right.text.size()};
    if (!numbers || differ_as_comma_decimals(expected, left, actual, right)) {
      findings.difference = Difference::kText;
      note_first(findings, kRejected, place);
      if (left_ended || right_ended) break;
      continue;
    }
    findings.difference = std::max(findings.difference, Difference::kNumeric);
    ++tally.numbers.differing;
    const NumberPair pair(left, right);
    Level level = tolerant ? kDiffers : kRejected;
    if (!pair.has_equal_values()) {
      pair.add_error(tally, position);
      if (!bounds) bounds = &bounds_for(expected);
      level = tolerant && pair.is_within(*bounds, policy_) ? kUnequal : kRejected;
    }
    tally.refused_integers += level == kRejected && pair.both_integers() && !policy_.integers;
    tally.numbers.failing += level == kRejected;
    note_first(findings, level, place);
  }
  if (findings.difference == Difference::kSpacing) {
    note_first(findings, tolerant ? kDiffers : kRejected,
               {first_differing_byte, first_differing_byte});
  }
  return findings;
}

}  // namespace assay
