#include "compare/text/pipeline.h"

#include "base/parallel.h"
#include "compare/same_bytes.h"
#include "compare/steps/line_feed.h"
#include "compare/text/log_figures.h"
#include "compare/text/window.h"
#include "compare/turnstile.h"

namespace assay {
namespace {

std::function<bool(Lines&)> blocks_of(TextSide& side, size_t bytes) {
  return [&side, bytes](Lines& out) { return side.normalizer.read(side.source, bytes, out); };
}

class Pipeline {
 public:
  Pipeline(TextSide& expected, TextSide& actual, const CompareContext& context, uint64_t position,
           TableTracker& tables, Findings& findings)
      : expected_(blocks_of(expected, context.tuning.block_bytes)),
        actual_(blocks_of(actual, context.tuning.block_bytes)),
        context_(context),
        position_(position),
        tracker_(tables),
        findings_(findings) {}

  int64_t run(size_t threads) {
    parallel_for(threads, threads, [&](size_t) {
      try {
        Worker worker = {LineComparer(context_)};
        while (take_turn(worker)) {
        }
      } catch (...) {
        for (Turnstile* stage : {&reading_expected_, &reading_actual_, &adding_}) stage->abandon();
        throw;
      }
    });
    for (size_t level = 0; level < kLevels; ++level) {
      findings_.evidence[level] = windows_[level].evidence(findings_.difference);
    }
    figures_.add_to(findings_, !tracker_.gave_up());
    return surplus_;
  }

 private:
  struct Worker {
    LineComparer comparer;
    uint64_t ticket = 0;
    uint64_t position = 0;
    Lines expected;
    Lines actual;
    Lines part;
    std::vector<TableRows> tables;
  };

  bool take_turn(Worker& worker) {
    worker.ticket = next_ticket_++;
    if (!reading_expected_.wait_for(worker.ticket)) return false;
    expected_.take_block(worker.expected);
    worker.tables = tracker_.scan(worker.expected);
    worker.position = position_;
    position_ += worker.expected.count();
    reading_expected_.pass();

    if (!reading_actual_.wait_for(worker.ticket)) return false;
    const bool ended = worker.expected.empty();
    if (!(ended ? drain_actual(worker) : pair_with_actual(worker))) return false;
    if (!adding_.wait_for(worker.ticket)) return false;
    adding_.pass();
    return !ended;
  }

  bool drain_actual(Worker& worker) {
    while (true) {
      actual_.take_lines(UINT64_MAX, 2 * context_.tuning.block_bytes, worker.actual);
      if (worker.actual.empty()) break;
      if (!compare(worker, worker.expected)) return false;
    }
    reading_actual_.pass();
    return true;
  }

  // Usually in one go. Where the actual lines are much longer, a part at a time.
  bool pair_with_actual(Worker& worker) {
    LineCursor cursor(worker.expected);
    for (uint64_t left = worker.expected.count(); left > 0;) {
      actual_.take_lines(left, 2 * context_.tuning.block_bytes, worker.actual);
      const uint64_t count = worker.actual.empty() ? left : worker.actual.count();
      left -= count;
      if (left == 0) reading_actual_.pass();
      if (count == worker.expected.count()) return compare(worker, worker.expected);
      worker.part.clear();
      cursor.advance_to(cursor.offset() + offset_after_lines(cursor.rest(), count), &worker.part);
      if (!compare(worker, worker.part)) return false;
      worker.position += count;
    }
    return true;
  }

  bool compare(Worker& worker, const Lines& expected) {
    const Lines& actual = worker.actual;
    const BlockPair blocks = {expected, actual, worker.position, worker.tables};
    const BlockFindings found =
        expected.count() == actual.count()
            ? worker.comparer.compare_blocks(blocks)
            : BlockFindings{Difference::kStructure, {OffsetPair(), OffsetPair(), OffsetPair()}};
    const uint64_t expected_words = count_words(expected.text());
    const bool same = found.difference == Difference::kNone;
    const uint64_t actual_words = same ? expected_words : count_words(actual.text());
    const uint64_t numbers =
        counts_numbers(context_.policy) ? count_numbers_in(expected.text()) : 0;

    if (!adding_.wait_for(worker.ticket)) return false;
    findings_.difference = std::max(findings_.difference, found.difference);
    findings_.tokens.expected += expected_words;
    findings_.tokens.actual += actual_words;
    findings_.expected_numbers += numbers;
    surplus_ += static_cast<int64_t>(actual.count()) - static_cast<int64_t>(expected.count());
    figures_.add(blocks, found);
    for (size_t level = 0; level < kLevels; ++level) {
      windows_[level].watch(blocks, found.first[level], worker.comparer);
    }
    return true;
  }

  LineFeed expected_;
  LineFeed actual_;
  const CompareContext& context_;
  uint64_t position_;
  TableTracker& tracker_;
  Findings& findings_;
  LogFigures figures_;
  int64_t surplus_ = 0;
  std::array<LineWindow, kLevels> windows_ = {LineWindow(kDiffers), LineWindow(kUnequal),
                                              LineWindow(kRejected)};
  std::atomic<uint64_t> next_ticket_ = 0;
  Turnstile reading_expected_;
  Turnstile reading_actual_;
  Turnstile adding_;
};

}  // namespace

int64_t compare_in_parallel(TextSide& expected, TextSide& actual, const CompareContext& context,
                            uint64_t position, TableTracker& tables, Findings& findings) {
  return Pipeline(expected, actual, context, position, tables, findings)
      .run(useful_threads(expected.source, context.tuning));
}

}  // namespace assay
