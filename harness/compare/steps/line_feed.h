// Hands out lines in whatever portions are asked for.
#pragma once

#include <functional>

#include "compare/steps/lines.h"

namespace assay {

class LineFeed {
 public:
  // `produce` replaces its argument with the next lines, if any, and is false after the last.
  explicit LineFeed(std::function<bool(Lines&)> produce) : produce_(std::move(produce)) {}
  LineFeed(const LineFeed&) = delete;
  LineFeed& operator=(const LineFeed&) = delete;

  // Replaces `out` with the next block. It is empty only at the end. Not to be mixed with
  // take_lines().
  void take_block(Lines& out) {
    out.clear();
    while (out.empty() && more_) more_ = produce_(out);
  }

  // Replaces `out` with `count` lines: fewer at the end, or once they are longer than `bytes`.
  void take_lines(uint64_t count, size_t bytes, Lines& out) {
    out.clear();
    while (out.count() < count && out.text().size() < bytes) {
      if (lines_left_ == 0) {
        take_block(block_);
        cursor_ = LineCursor(block_);
        lines_left_ = block_.count();
        if (lines_left_ == 0) return;
      }
      const uint64_t wanted = count - out.count();
      const size_t size = wanted >= lines_left_ ? cursor_.rest().size()
                                                : offset_after_lines(cursor_.rest(), wanted);
      lines_left_ -= cursor_.advance_to(cursor_.offset() + size, &out);
    }
  }

 private:
  std::function<bool(Lines&)> produce_;
  bool more_ = true;
  Lines block_;
  LineCursor cursor_{block_};
  uint64_t lines_left_ = 0;
};

}  // namespace assay
