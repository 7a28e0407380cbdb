// An output that is one array with no header: floats, integers or plain bytes.
#include <algorithm>

#include "compare/formats/formats.h"
#include "compare/formats/raw_floats.h"

namespace assay {
namespace {

class RawReader : public FieldReader {
 public:
  RawReader(ByteSource& source, Element element) : source_(source), element_(element) {
    if (element.is_inexact()) check_.emplace(element.width);
  }

  bool next_section(Section& section) override {
    section = {.fields = {Field()}, .element = element_, .type_is_guess = element_.is_inexact()};
    return !std::exchange(started_, true);
  }

  void read(size_t count, Rows& rows) override {
    if (ended_) return;
    const size_t width = element_.width;
    // Most outputs are tiny, and clearing a whole block for one would cost more than all the rest.
    const std::span<char> room = rows.bytes.room(
        std::min(count, source_.size().value_or(UINT64_MAX - 1) / width + 1) * width);
    const size_t bytes = source_.read(room);
    ended_ = bytes < room.size();
    bytes_ += bytes;
    rows.bytes.resize(bytes);
    rows.count = bytes / width;
    if (check_) check_->add(rows.bytes.view());
  }

  std::optional<std::string> flaw() const override { return flaw_of_size(bytes_, element_); }
  std::optional<std::string> doubt() const override {
    return check_ ? check_->doubt() : std::nullopt;
  }

 private:
  ByteSource& source_;
  Element element_;
  std::optional<RawFloatCheck> check_;
  bool started_ = false;
  bool ended_ = false;
  uint64_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<FieldReader> open_raw(ByteSource& source, Format format) {
  const size_t width = format == Format::kFloat64 || format == Format::kInt64 ? 8 : 4;
  Element element = {Element::Kind::kOpaque, 1};
  if (format == Format::kFloat32 || format == Format::kFloat64)
    element = {Element::Kind::kFloat, width};
  if (format == Format::kInt32 || format == Format::kInt64)
    element = {Element::Kind::kSigned, width};
  return std::make_unique<RawReader>(source, element);
}

}  // namespace assay
