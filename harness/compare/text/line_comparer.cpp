#include "compare/text/line_comparer.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "compare/numbers/comma.h"
#include "compare/rounding/measured_bounds.h"
#include "compare/text/skim.h"

namespace assay {
namespace {

void note_first(BlockFindings& findings, Difference difference, Level level, OffsetPair place) {
  findings.difference = std::max(findings.difference, difference);
  for (size_t lower = 0; lower <= level; ++lower) {
    if (!findings.first[lower]) findings.first[lower] = place;
  }
}

// Moves `at` to the last blank of what both lines have in common from there on. Returns where in
// the expected line that common text ends.
size_t skip_common_words(std::string_view expected, std::string_view actual, OffsetPair& at) {
  const size_t common = common_prefix_size(expected.substr(at.expected), actual.substr(at.actual));
  const size_t common_end = at.expected + common;
  const size_t skipped = token_boundary_before(expected.substr(at.expected), common);
  at = {at.expected + skipped, at.actual + skipped};
  return common_end;
}

bool holds_nul(std::string_view text) { return text.find('\0') != std::string_view::npos; }

}  // namespace

LineComparer::LineComparer(const CompareContext& context)
    : context_(context),
      finder_(context.policy, context.reading, context.calibration),
      can_skim_(context.policy.kind == PolicyKind::kTolerance && finder_.is_uniform() &&
                !context.calibration.negates()) {}

BlockFindings LineComparer::compare_blocks(const BlockPair& blocks) {
  const std::string_view expected = blocks.expected.text();
  const std::string_view actual = blocks.actual.text();
  BlockFindings findings;
  measured_.clear();
  std::optional<bool> is_text;
  uint64_t retry_at = 0;
  uint64_t position = blocks.position;
  for (OffsetPair at; at.expected < expected.size(); ++position) {
    const size_t common =
        context_.calibration.negates()
            ? 0
            : common_prefix_size(expected.substr(at.expected), actual.substr(at.actual));
    if (at.expected + common == expected.size()) break;
    const size_t equal_lines = line_around(expected.substr(at.expected), common).begin;
    if (equal_lines > 0) position += count_newlines(expected.substr(at.expected, equal_lines));
    SkimPosition reached = {{at.expected + equal_lines, at.actual + equal_lines}, {}, position};

    // Once the first places are known, most lines only add to the figures.
    if (can_skim_ && position >= retry_at && findings.first[kUnequal] &&
        findings.difference >= Difference::kNumeric) {
      if (!is_text) is_text = !holds_nul(expected) && !holds_nul(actual);
      const auto rows = rows_from(blocks.tables, position);
      const uint64_t end = rows == blocks.tables.end()
                               ? blocks.position + blocks.expected.count()
                               : std::min(rows->begin, blocks.position + blocks.expected.count());
      if (*is_text && position < end) {
        reached = skim(blocks, reached, end, context_.policy.bounds, findings.parts[nullptr]);
        retry_at = reached.retry_at;
        if (reached.line.expected == expected.size()) break;
      }
    }
    const OffsetPair start = reached.line;
    position = reached.position;
    at = {expected.find('\n', start.expected) + 1, actual.find('\n', start.actual) + 1};
    compare_lines({without_newline(expected, {start.expected, at.expected}),
                   without_newline(actual, {start.actual, at.actual}), start, position},
                  reached.in_line, blocks.tables, findings);
  }
  return findings;
}

std::optional<OffsetPair> LineComparer::first_difference(std::string_view expected,
                                                         std::string_view actual, uint64_t position,
                                                         const std::vector<TableRows>& tables,
                                                         Level level) {
  BlockFindings findings;
  compare_lines({expected, actual, {}, position}, {}, tables, findings);
  return findings.first[level];
}

Ruling LineComparer::rule_as_measured(const LinePair& lines, size_t offset, const Token& expected,
                                      const Token& actual) {
  const auto known = std::ranges::lower_bound(
      measured_, std::pair(lines.position, offset), {},
      [](const Measured& at) { return std::pair(at.position, at.offset); });
  if (known != measured_.end()) return {known->level};
  Measured here = {lines.position};
  if (!measured_.empty() && measured_.back().position == lines.position) here = measured_.back();
  for (size_t at = here.offset; here.offset < offset;) {
    const Token token = next_token(lines.expected, at);
    here.offset = at - token.text.size();
    here.nth += token.is_number() && here.offset < offset;
  }
  const Ruling ruling =
      context_.measured->rule_on({.row = here.position, .nth = here.nth}, expected, actual);
  here.level = ruling.level;
  measured_.push_back(here);
  return ruling;
}

void LineComparer::compare_lines(const LinePair& lines, OffsetPair from,
                                 const std::vector<TableRows>& tables, BlockFindings& findings) {
  const std::string_view expected = lines.expected;
  const std::string_view actual = lines.actual;
  const bool same = expected == actual;
  const bool negates = context_.calibration.negates();
  if (same && !negates) return;
  const auto in_blocks = [&](size_t left, size_t right) {
    return OffsetPair{lines.start.expected + left, lines.start.actual + right};
  };
  OffsetPair at = from;
  const size_t first_byte = skip_common_words(expected, actual, at);
  if (!same && (holds_nul(expected) || holds_nul(actual))) {
    ++findings.binary_lines;
    return note_first(findings, Difference::kText, kRejected, in_blocks(first_byte, first_byte));
  }
  if (negates) at = from;

  finder_.start_line(expected, lines.position);
  const RowCells cells(tables, lines.position, expected);
  bool only_spacing = !same && from.expected == 0;
  for (size_t common_end = negates ? SIZE_MAX : first_byte;;) {
    const Token left = next_token(expected, at.expected);
    const Token right = next_token(actual, at.actual);
    const bool left_ended = left.kind == Token::Kind::kEnd;
    const bool right_ended = right.kind == Token::Kind::kEnd;
    if (left_ended && right_ended) break;
    const bool numbers = left.is_number() && right.is_number();
    // Comparing values is quicker than comparing texts. Unlike !=, this is false for two NaNs.
    const bool alike =
        !(numbers && std::islessgreater(left.value, right.value)) && left.text == right.text;
    if (alike && !(negates && numbers && std::islessgreater(left.value, 0))) {
      if (at.expected > common_end) common_end = skip_common_words(expected, actual, at);
      continue;
    }

    const Span span = {at.expected - left.text.size(), at.expected};
    const OffsetPair place = in_blocks(span.begin, at.actual - right.text.size());
    if (!numbers || (!alike && differ_as_comma_decimals(expected, left, actual, right))) {
      only_spacing = false;
      note_first(findings, Difference::kText, kRejected, place);
      if (left_ended || right_ended) break;
      continue;
    }
    const TableCell cell = cells.at(span.begin);
    const Field* const column = cell.field;
    const auto rule_as = [&](const Field* field) -> std::optional<Ruling> {
      const Allowance allowance = finder_.allowance(finder_.entry_for(field, span), field);
      if (alike && !allowance.negated) return std::nullopt;
      if (allowance.is_measured && context_.measured)
        return rule_as_measured(lines, span.begin, left, right);
      return rule_on(left, right, allowance);
    };
    std::optional<Ruling> worst = cell.possible.empty() ? rule_as(column) : std::nullopt;
    bool passes_as_some = false;
    for (const auto& field : cell.possible) {
      const std::optional<Ruling> one = rule_as(field.get());
      passes_as_some = passes_as_some || !one || one->level != kRejected;
      if (one &&
          (!worst || std::tie(one->level, one->severity) > std::tie(worst->level, worst->severity)))
        worst = one;
    }
    if (!worst) continue;
    const Ruling& ruling = *worst;
    only_spacing = false;
    findings.failed_in_doubt += passes_as_some && ruling.level == kRejected;
    BlockFindings::ColumnTally& part = findings.parts[column];
    if (part.tally.add(ruling, lines.position)) part.worst = place;
    note_first(findings, Difference::kNumeric, ruling.level, place);
  }
  if (only_spacing) {
    const bool tolerant = is_tolerant(context_.policy.kind);
    note_first(findings, Difference::kSpacing, tolerant ? kDiffers : kRejected,
               in_blocks(first_byte, first_byte));
  }
}

}  // namespace assay
