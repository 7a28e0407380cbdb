// A part of a page with room of its own, so that a flood of failures cannot push out the pins.
#pragma once

#include <string>
#include <utility>

namespace assay {

class MarkdownSection {
 public:
  MarkdownSection(std::string heading, size_t room) : heading_(std::move(heading)), room_(room) {}

  // An item that does not fit is only counted, as `count` things.
  void add(const std::string& item, size_t count = 1);

  // Empty if nothing was added.
  std::string text() const;

 private:
  std::string heading_;
  std::string body_;
  size_t room_;
  size_t left_out_ = 0;
};

}  // namespace assay
