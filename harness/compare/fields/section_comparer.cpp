#include "compare/fields/section_comparer.h"

#include <atomic>

#include "base/parallel.h"
#include "compare/align.h"
#include "compare/turnstile.h"

namespace assay {
namespace {

// Gives a table's rows, told apart by the columns that both sides have.
class TableRowSource {
 public:
  TableRowSource(FieldStream& stream, const std::vector<ColumnPair>& columns,
                 size_t ColumnPair::*side)
      : stream_(stream), columns_(columns), side_(side) {}

  bool next(AlignedRow& row) {
    if (cursor_.at_end()) {
      stream_.read(1024, rows_);
      cursor_ = LineCursor(rows_.lines);
      walk_ = RowWalk(rows_.lines);
      if (cursor_.at_end()) return false;
    }
    row.line = cursor_.number();
    row.raw = cursor_.take_line();
    stream_.split(walk_, cells_);
    for (const ColumnPair& column : columns_) row.text.append(cells_[column.*side_].text) += '\t';
    return true;
  }

 private:
  FieldStream& stream_;
  const std::vector<ColumnPair>& columns_;
  size_t ColumnPair::*side_;
  Rows rows_;
  LineCursor cursor_{rows_.lines};
  RowWalk walk_{rows_.lines};
  Cells cells_;
};

}  // namespace

SectionOutcome SectionComparer::compare(const SectionPair& pair) {
  constexpr size_t kMostThreads = 8;
  const Element& element = pair.section.element;
  SectionOutcome outcome;
  std::atomic<uint64_t> next_ticket = 0;
  Turnstile reading_expected;
  Turnstile reading_actual;
  size_t next_count =
      element.is_text() ? 16 : std::max<size_t>(1, tuning_.block_bytes / element.width);

  // Reads and compares one block of each side. False once both sides have ended.
  const auto take_turn = [&](Worker& worker) {
    const uint64_t ticket = next_ticket++;
    if (!reading_expected.wait_for(ticket)) return false;
    const size_t count = next_count;
    pair.expected.read(count, worker.expected);
    const uint64_t row =
        std::exchange(outcome.rows.expected, outcome.rows.expected + worker.expected.count);
    if (const size_t bytes = worker.expected.lines.text().size(); bytes > 0)
      next_count =
          std::clamp<size_t>(tuning_.block_bytes * worker.expected.count / bytes, 1, 16'384);
    reading_expected.pass();

    if (!reading_actual.wait_for(ticket)) return false;
    pair.actual.read(count, worker.actual);
    outcome.rows.actual += worker.actual.count;
    reading_actual.pass();

    (element.is_text() ? compare_cells : compare_elements)(pair, worker.expected, worker.actual,
                                                           row, worker.found);
    return worker.expected.count == count || worker.actual.count == count;
  };

  // Most sections are short, so threads start only if the first few blocks do not finish this one.
  if (workers_.empty()) workers_.emplace_back();
  bool more = true;
  for (int turn = 0; turn < 3 && more; ++turn) more = take_turn(workers_[0]);
  const size_t threads = more ? std::clamp<size_t>(tuning_.threads, 1, kMostThreads) : 0;
  if (workers_.size() < threads) workers_.resize(threads);
  if (more) {
    parallel_for(threads, threads, [&](size_t index) {
      try {
        while (take_turn(workers_[index])) {
        }
      } catch (...) {
        reading_expected.abandon();
        reading_actual.abandon();
        throw;
      }
    });
  }
  outcome.found = std::exchange(workers_[0].found, {});
  for (size_t i = 1; i < threads; ++i) outcome.found.merge(std::exchange(workers_[i].found, {}));
  return outcome;
}

SectionOutcome compare_realigned(const SectionPair& pair, int64_t surplus) {
  TableRowSource expected(pair.expected, pair.columns, &ColumnPair::expected);
  TableRowSource actual(pair.actual, pair.columns, &ColumnPair::actual);
  SectionOutcome outcome;
  Rows expected_row;
  Rows actual_row;
  const auto hold = [](const AlignedRow& row, Rows& rows) {
    rows.count = 1;
    rows.lines.clear();
    rows.lines.append_line(row.raw, row.line);
  };
  const auto visit = [&](const AlignedRow* left, const AlignedRow* right) {
    if (left && right) {
      hold(*left, expected_row);
      hold(*right, actual_row);
      compare_cells(pair, expected_row, actual_row, outcome.rows.expected, outcome.found);
    } else if (!outcome.first_unpaired) {
      outcome.first_unpaired = {outcome.rows.expected, 0,
                                left ? left->line : 0, right ? right->line : 0,
                                left ? left->raw : "", right ? right->raw : ""};
    }
    outcome.rows.expected += left != nullptr;
    outcome.rows.actual += right != nullptr;
  };
  align({[&](AlignedRow& row) { return expected.next(row); },
         [&](AlignedRow& row) { return actual.next(row); }, surplus, visit});
  return outcome;
}

}  // namespace assay
