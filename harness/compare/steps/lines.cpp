#include "compare/steps/lines.h"

#include <cstring>

namespace assay {

void Lines::clear() {
  buffer_.resize(0);
  stretches_.clear();
  forget_masked();
  count_ = 0;
}

void Lines::forget_masked() {
  masked_.clear();
  masked_text_.clear();
}

void Lines::append(std::string_view lines, uint64_t number, uint64_t count) {
  if (stretches_.empty() || number != next_number_) stretches_.push_back({buffer_.size(), number});
  buffer_.append(lines);
  count_ += count;
  next_number_ = number + count;
}

void Lines::append_line(std::string_view without_newline, uint64_t number,
                        std::string_view masked) {
  if (!masked.empty()) note_masked(buffer_.size(), masked);
  append(without_newline, number, 1);
  buffer_.append("\n");
}

void Lines::note_masked(size_t offset, std::string_view text) {
  const size_t begin = masked_text_.size();
  masked_text_.append(text);
  masked_.push_back({offset, {begin, masked_text_.size()}});
}

std::vector<Lines::Masked>::const_iterator Lines::masked_from(size_t offset) const {
  return std::ranges::lower_bound(masked_, offset, {}, &Masked::offset);
}

std::string_view Lines::masked_at(size_t offset) const {
  const auto found = masked_from(offset);
  return found != masked_.end() && found->offset == offset ? found->text.of(masked_text_) : "";
}

void Lines::adopt(Buffer& buffer, uint64_t number, uint64_t count) {
  clear();
  append("", number, count);
  std::swap(buffer_, buffer);
}

LineCursor::LineCursor(const Lines& lines) : lines_(&lines) {
  if (!lines.stretches_.empty()) number_ = lines.stretches_.front().number;
}

uint64_t LineCursor::advance_to(size_t end, Lines* copy) {
  const auto& stretches = lines_->stretches_;
  if (copy && offset_ < end) {
    for (auto masked = lines_->masked_from(offset_);
         masked != lines_->masked_.end() && masked->offset < end; ++masked) {
      copy->note_masked(copy->text().size() + masked->offset - offset_,
                        masked->text.of(lines_->masked_text_));
    }
  }
  uint64_t passed = 0;
  while (offset_ < end) {
    const bool has_next = stretch_ + 1 < stretches.size();
    const size_t stop = has_next ? std::min(end, stretches[stretch_ + 1].offset) : end;
    const std::string_view piece = Span{offset_, stop}.of(lines_->text());
    const bool to_the_end = stop == lines_->text().size();
    const uint64_t count = to_the_end ? lines_->next_number_ - number_ : count_newlines(piece);
    if (copy) copy->append(piece, number_, count);
    passed += count;
    number_ += count;
    offset_ = stop;
    if (has_next && stop == stretches[stretch_ + 1].offset) number_ = stretches[++stretch_].number;
  }
  return passed;
}

std::string_view LineCursor::take_line() {
  const std::string_view line = rest().substr(0, rest().find('\n'));
  advance_to(offset_ + line.size() + 1);
  return line;
}

Span line_around(std::string_view text, size_t offset) {
  const auto* before = static_cast<const char*>(::memrchr(text.data(), '\n', offset));
  return {before ? static_cast<size_t>(before - text.data()) + 1 : 0, text.find('\n', offset) + 1};
}

}  // namespace assay
