#include "report/markdown/section.h"

#include <fmt/format.h>

namespace assay {

void MarkdownSection::add(const std::string& item, size_t count) {
  if (body_.size() + item.size() <= room_) {
    body_ += item;
  } else {
    left_out_ += count;
  }
}

std::string MarkdownSection::text() const {
  if (body_.empty() && left_out_ == 0) return "";
  return heading_ + body_ + (left_out_ > 0 ? fmt::format("\n… and {} more\n", left_out_) : "") +
         "\n";
}

}  // namespace assay
