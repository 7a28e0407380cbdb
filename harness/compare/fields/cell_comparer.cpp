#include <algorithm>

#include "compare/fields/row_comparer.h"
#include "compare/numbers/plain_number.h"
#include "compare/numbers/usual_floats.h"
#include "compare/rounding/measured_bounds.h"

namespace assay {
namespace {

// With a decimal comma, 1.234 is a string and 1,234 a number with that very text.
bool is_same(const Cell& one, const Cell& other) {
  return one.text == other.text && one.is_string == other.is_string;
}

Ruling rule_on_cells(const SectionPair& pair, const ColumnPair& column, uint64_t row,
                     const Token& expected, const Token& actual) {
  if (!column.allowance.is_measured || !pair.measured)
    return rule_on(expected, actual, column.allowance);
  const Section& section = pair.section;
  const std::string_view title =
      section.is_table ? std::string_view(section.fields[column.expected].group) : "";
  return pair.measured->rule_on({section.key, row, title}, expected, actual);
}

// Compares text cells, a few rows at a time. Each column of those rows is first tried as one batch
// of floats. A column that holds anything else is then compared row by row.
class CellComparer {
 public:
  CellComparer(const SectionPair& pair, const Rows& expected, const Rows& actual,
               SectionFindings& found)
      : pair_(pair),
        found_(found),
        left_walk_(expected.lines),
        right_walk_(actual.lines),
        left_lines_(expected.lines),
        right_lines_(actual.lines) {}

  void compare(uint64_t row, size_t count) {
    if (left_.size() < count) {
      left_.resize(count);
      right_.resize(count);
    }
    for (size_t i = 0; i < count; ++i) {
      pair_.expected.split(left_walk_, left_[i]);
      pair_.actual.split(right_walk_, right_[i]);
    }
    unfinished_.clear();
    for (size_t column = 0; column < pair_.columns.size(); ++column) {
      for (size_t i = 0; pair_.counts_numbers && i < count; ++i)
        found_.numbers += left(i, column).number().is_number();
      const PairBatch::Outcome outcome = add_column(column, row, count);
      if (!outcome.added || outcome.worst) unfinished_.emplace_back(column, outcome.worst);
    }
    for (size_t i = 0; i < count; ++i) {
      left_lines_.next();
      right_lines_.next();
      for (const auto& [column, worst] : unfinished_) {
        if (!worst) compare_one(i, column, row + i);
        if (worst == i) found_.column(column).worst = describe(i, column, row + i);
      }
    }
  }

  // Splits the rows that have no partner, so that a malformed one is still refused.
  void check_unpaired(size_t expected, size_t actual) {
    Cells cells;
    for (size_t i = actual; i < expected; ++i) pair_.expected.split(left_walk_, cells);
    for (size_t i = expected; i < actual; ++i) pair_.actual.split(right_walk_, cells);
  }

 private:
  const Cell& left(size_t i, size_t column) const {
    return left_[i][pair_.columns[column].expected];
  }
  const Cell& right(size_t i, size_t column) const {
    return right_[i][pair_.columns[column].actual];
  }

  ElementPair describe(size_t i, size_t column, uint64_t row) {
    return {row,
            column,
            left_lines_.line(),
            right_lines_.line(),
            std::string(left(i, column).text),
            std::string(right(i, column).text)};
  }

  // Tries to add the column's cells to its tally as one batch. The outcome's `worst` counts from
  // the first of these rows.
  PairBatch::Outcome add_column(size_t column, uint64_t row, size_t count) {
    const Allowance& allowance = pair_.columns[column].allowance;
    const bool has_moved = column < found_.columns.size() && found_.columns[column];
    if (!has_moved || !found_.needs_only_figures(allowance)) return {};
    std::array<size_t, PairBatch::kCapacity> rows;
    batch_.clear();
    for (size_t i = 0; i < count; ++i) {
      const Cell& one = left(i, column);
      const Cell& other = right(i, column);
      const bool may_be_plain =
          !one.is_string && !other.is_string && !one.text.empty() && !other.text.empty();
      const PlainNumber expected =
          may_be_plain ? read_plain_number(one.text.data()) : PlainNumber();
      const PlainNumber actual =
          may_be_plain ? read_plain_number(other.text.data()) : PlainNumber();
      if (expected.digits != actual.digits && expected.has_point && actual.has_point &&
          expected.end == one.text.data() + one.text.size() &&
          actual.end == other.text.data() + other.text.size()) {
        rows[batch_.size()] = i;
        batch_.push(expected.value, actual.value);
      } else if (!is_same(one, other)) {
        return {};
      }
    }
    PairBatch::Outcome outcome =
        batch_.add_to(found_.columns[column]->tally, allowance.bounds, row);
    if (outcome.worst) outcome.worst = rows[*outcome.worst];
    return outcome;
  }

  void compare_one(size_t i, size_t column, uint64_t row) {
    const bool same = is_same(left(i, column), right(i, column));
    if (same && !pair_.columns[column].allowance.negated) return;
    const Token one = left(i, column).number();
    const Token other = right(i, column).number();
    std::optional<Ruling> ruling;
    if (one.is_number() && other.is_number())
      ruling = rule_on_cells(pair_, pair_.columns[column], row, one, other);
    if (same && (!ruling || ruling->level == kDiffers)) return;
    found_.add(column, row, ruling, [&] { return describe(i, column, row); });
  }

  const SectionPair& pair_;
  SectionFindings& found_;
  RowWalk left_walk_;
  RowWalk right_walk_;
  RowWalk left_lines_;  // these two follow behind, for the line numbers
  RowWalk right_lines_;
  std::vector<Cells> left_;
  std::vector<Cells> right_;
  // The columns that need a pass row by row. A column with a row was added as a batch, and only
  // that row, its new worst, is left to describe.
  std::vector<std::pair<size_t, std::optional<size_t>>> unfinished_;
  PairBatch batch_;
};

}  // namespace

void compare_cells(const SectionPair& pair, const Rows& expected, const Rows& actual, uint64_t row,
                   SectionFindings& found) {
  constexpr uint64_t kRowsAtOnce = 64;
  CellComparer comparer(pair, expected, actual, found);
  for (const uint64_t end = row + std::min(expected.count, actual.count); row < end;) {
    const uint64_t next = std::min({end, row + kRowsAtOnce, bucket_end(row)});
    comparer.compare(row, next - row);
    row = next;
  }
  comparer.check_unpaired(expected.count, actual.count);
}

}  // namespace assay
