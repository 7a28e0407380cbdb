// A block of whole lines, each ended by '\n', that remembers where in the raw file they stood. It
// is what flows through the steps and into the comparer, so nothing ever holds a whole output.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "compare/steps/scan.h"

namespace assay {

// A growing array of bytes. Unlike a string, it does not fill reused room with zeros before it is
// read into. Some bytes before and after it may be loaded, so that vector code needs no care at its
// ends.
class Buffer {
 public:
  std::string_view view() const { return {size_ > 0 ? storage_.data() + kLead : "", size_}; }
  size_t size() const { return size_; }

  // Room after the end, which resize() then makes part of the buffer.
  std::span<char> room(size_t bytes) {
    const size_t needed = kLead + size_ + bytes + kTail;
    if (needed > storage_.size()) storage_.resize(needed);
    return {storage_.data() + kLead + size_, bytes};
  }
  void resize(size_t size) { size_ = size; }
  void append(std::string_view bytes) {
    bytes.copy(room(bytes.size()).data(), bytes.size());
    size_ += bytes.size();
  }

 private:
  // A large allocation starts 16 bytes into a page. On an AMD EPYC, read() is seven times slower
  // when its destination lies 1 to 31 bytes further into a page than its source.
  static constexpr size_t kLead = 48;
  static constexpr size_t kTail = 64;

  std::string storage_;
  size_t size_ = 0;
};

class Lines {
 public:
  std::string_view text() const { return buffer_.view(); }
  uint64_t count() const { return count_; }
  bool empty() const { return count_ == 0; }

  void clear();

  // Adds `count` lines that stood together in the raw file, the first of them at `number`.
  void append(std::string_view lines, uint64_t number, uint64_t count);
  void append_line(std::string_view without_newline, uint64_t number, std::string_view masked = {});

  // What the marks of the line at `offset` stand for: readable text with its blanks, and a newline
  // after each mark's. It shows where a table's cells stood. Empty if that is not known.
  std::string_view masked_at(size_t offset) const;
  size_t masked_bytes() const { return masked_text_.size() + masked_.size() * sizeof(Masked); }
  void forget_masked();

  // Becomes the lines in `buffer`, which gets this block's old storage in return.
  void adopt(Buffer& buffer, uint64_t number, uint64_t count);

 private:
  friend class LineCursor;

  // Lines that were consecutive in the raw file: where they start in the block, and the number of
  // the first.
  struct Stretch {
    size_t offset;
    uint64_t number;
  };

  struct Masked {
    size_t offset;  // of its line
    Span text;      // in masked_text_
  };

  std::vector<Masked>::const_iterator masked_from(size_t offset) const;
  void note_masked(size_t offset, std::string_view text);

  Buffer buffer_;
  std::vector<Stretch> stretches_;
  std::vector<Masked> masked_;
  std::string masked_text_;
  uint64_t count_ = 0;
  uint64_t next_number_ = 0;
};

// Walks forward through a block, from line start to line start.
class LineCursor {
 public:
  explicit LineCursor(const Lines& lines);

  size_t offset() const { return offset_; }
  uint64_t number() const { return number_; }
  bool at_end() const { return offset_ == lines_->text().size(); }
  std::string_view rest() const { return lines_->text().substr(offset_); }
  std::string_view masked() const { return lines_->masked_at(offset_); }

  // Moves to `end`, adding the lines on the way to `copy` if there is one. Returns their count.
  uint64_t advance_to(size_t end, Lines* copy = nullptr);

  // The line here, without its newline. Moves past it.
  std::string_view take_line();

 private:
  const Lines* lines_;
  size_t offset_ = 0;
  size_t stretch_ = 0;
  uint64_t number_ = 0;
};

// The line around `offset`, with its newline.
Span line_around(std::string_view text, size_t offset);

inline std::string_view without_newline(std::string_view text, Span line) {
  return text.substr(line.begin, line.end - line.begin - 1);
}

}  // namespace assay
