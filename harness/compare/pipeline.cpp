#include "compare/pipeline.h"

#include "base/parallel.h"
#include "compare/same_bytes.h"
#include "compare/text/turnstile.h"
#include "compare/text/window.h"

namespace assay {
namespace {

// Hands out one side's normalized lines in whatever portions are asked for.
class LineFeed {
 public:
  LineFeed(TextSide& side, size_t block_bytes) : side_(side), block_bytes_(block_bytes) {}

  // Replaces `out` with the next block. It is empty only at the end.
  void take_block(Lines& out) {
    out.clear();
    while (out.empty() && more_) more_ = side_.normalizer.read(side_.source, block_bytes_, out);
  }

  // Replaces `out` with up to `count` lines: fewer if they are long, and none only at the end.
  void take_lines(uint64_t count, Lines& out) {
    out.clear();
    while (out.count() < count && out.text().size() < 2 * block_bytes_) {
      if (lines_left_ == 0) {
        take_block(block_);
        cursor_ = LineCursor(block_);
        lines_left_ = block_.count();
        if (lines_left_ == 0) return;
      }
      const uint64_t wanted = count - out.count();
      const size_t bytes = wanted >= lines_left_ ? cursor_.rest().size()
                                                 : offset_after_lines(cursor_.rest(), wanted);
      lines_left_ -= cursor_.advance_to(cursor_.offset() + bytes, &out);
    }
  }

 private:
  TextSide& side_;
  size_t block_bytes_;
  bool more_ = true;
  Lines block_;
  LineCursor cursor_{block_};
  uint64_t lines_left_ = 0;
};

class Pipeline {
 public:
  Pipeline(TextSide& expected, TextSide& actual, const Policy& policy, const Tuning& tuning,
           uint64_t position, Findings& findings)
      : expected_(expected, tuning.block_bytes),
        actual_(actual, tuning.block_bytes),
        policy_(policy),
        position_(position),
        findings_(findings) {}

  void run(size_t threads) {
    parallel_for(threads, threads, [&](size_t) {
      try {
        Worker worker = {LineComparer(policy_)};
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
  }

 private:
  struct Worker {
    LineComparer comparer;
    uint64_t ticket = 0;
    uint64_t position = 0;
    Lines expected;
    Lines actual;
    Lines part;
  };

  bool take_turn(Worker& worker) {
    worker.ticket = next_ticket_++;
    if (!reading_expected_.wait_for(worker.ticket)) return false;
    expected_.take_block(worker.expected);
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
      actual_.take_lines(UINT64_MAX, worker.actual);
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
      actual_.take_lines(left, worker.actual);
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

  bool compare(const Worker& worker, const Lines& expected) {
    const Lines& actual = worker.actual;
    Tally tally;
    tally.profile.length = worker.position + expected.count();
    const LineFindings found =
        expected.count() == actual.count()
            ? worker.comparer.compare_blocks(expected.text(), actual.text(), worker.position, tally)
            : LineFindings{Difference::kStructure, {Place(), Place(), Place()}};
    const uint64_t expected_words = count_words(expected.text());
    const bool same = found.difference == Difference::kNone;
    const uint64_t actual_words = same ? expected_words : count_words(actual.text());
    const uint64_t numbers = counts_numbers(policy_) ? count_numbers_in(expected.text()) : 0;

    if (!adding_.wait_for(worker.ticket)) return false;
    findings_.difference = std::max(findings_.difference, found.difference);
    findings_.tokens.expected += expected_words;
    findings_.tokens.actual += actual_words;
    findings_.expected_numbers += numbers;
    findings_.tally.merge(tally);
    for (size_t level = 0; level < kLevels; ++level) {
      windows_[level].watch(expected, actual, found.first[level], worker.comparer);
    }
    return true;
  }

  LineFeed expected_;
  LineFeed actual_;
  const Policy& policy_;
  uint64_t position_;
  Findings& findings_;
  std::array<Window, kLevels> windows_ = {Window(kDiffers), Window(kUnequal), Window(kRejected)};
  std::atomic<uint64_t> next_ticket_ = 0;
  Turnstile reading_expected_;
  Turnstile reading_actual_;
  Turnstile adding_;
};

}  // namespace

void compare_in_parallel(TextSide& expected, TextSide& actual, const Policy& policy,
                         const Tuning& tuning, uint64_t position, Findings& findings) {
  Pipeline(expected, actual, policy, tuning, position, findings)
      .run(useful_threads(expected.source, tuning));
}

}  // namespace assay
