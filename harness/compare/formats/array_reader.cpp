#include "compare/formats/array_reader.h"

#include "compare/formats/formats.h"
#include "compare/formats/raw_floats.h"

namespace assay {
namespace {

class RawFloatReader : public ArrayReader {
 public:
  RawFloatReader(ByteSource& source, size_t width)
      : ArrayReader(source, {.element = {Element::Kind::kFloat, width}, .type_is_guess = true}),
        check_(width) {}

  void read(size_t count, Rows& rows) override {
    ArrayReader::read(count, rows);
    check_.add(rows.bytes.view());
  }
  std::optional<std::string> doubt() const override { return check_.doubt(); }

 private:
  RawFloatCheck check_;
};

}  // namespace

ArrayReader::ArrayReader(ByteSource& source, Section section, bool big_endian,
                         std::optional<uint64_t> elements)
    : source_(source), section_(std::move(section)), big_endian_(big_endian), elements_(elements) {
  section_.fields.resize(1);
}

bool ArrayReader::next_section(Section& section) {
  section = section_;
  return !std::exchange(started_, true);
}

void ArrayReader::read(size_t count, Rows& rows) {
  if (ended_) return;
  const size_t width = section_.element.width;
  // Most outputs are tiny, and clearing a whole block for one would cost more than all the rest.
  const std::span<char> room =
      rows.bytes.room(std::min(count, source_.size().value_or(UINT64_MAX - 1) / width + 1) * width);
  const size_t bytes = source_.read(room);
  ended_ = bytes < room.size();
  bytes_ += bytes;
  rows.bytes.resize(bytes);
  rows.count = bytes / width;
  if (big_endian_) section_.element.swap_byte_order(room.first(bytes));
}

std::optional<std::string> ArrayReader::flaw() const {
  const size_t width = section_.element.width;
  if (bytes_ % width != 0) {
    return fmt::format("{} of data are not a whole number of {} elements", count_of(bytes_, "byte"),
                       section_.element.name());
  }
  if (!elements_ || bytes_ / width == *elements_) return std::nullopt;
  return fmt::format("the header says {}, but the file holds {}", section_.description(),
                     count_of(bytes_ / width, "element"));
}

std::unique_ptr<FieldReader> open_raw(ByteSource& source, Format format) {
  const size_t width = format == Format::kFloat64 || format == Format::kInt64 ? 8 : 4;
  if (format == Format::kFloat32 || format == Format::kFloat64)
    return std::make_unique<RawFloatReader>(source, width);
  const bool is_integer = format == Format::kInt32 || format == Format::kInt64;
  const Element element =
      is_integer ? Element{Element::Kind::kSigned, width} : Element{Element::Kind::kOpaque, 1};
  return std::make_unique<ArrayReader>(source, Section{.element = element});
}

}  // namespace assay
