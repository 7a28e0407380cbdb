// What a program copied from the GPU: each copy is its size, in 8 little-endian bytes, and then its
// bytes. The fields are the copies, named 1, 2, …
#include <algorithm>
#include <array>

#include "base/little_endian.h"
#include "compare/formats/formats.h"
#include "compare/formats/raw_floats.h"

namespace assay {
namespace {

class GpuCopiesReader : public FieldReader {
 public:
  GpuCopiesReader(ByteSource& source, std::optional<RecordType> dtype)
      : source_(source), dtype_(dtype) {}

  bool next_section(Section& section) override {
    for (Rows passed_over; unread_ > 0;) read(kBlockBytes / element_.width, passed_over);
    std::array<char, sizeof unread_> size = {};
    const size_t count = source_.read(size);
    if (count == 0) return false;
    ++number_;
    if (count < size.size()) throw cut_short();
    unread_ = load_as<uint64_t>(size.data());
    // A copy of another size holds something else, such as a flag.
    const bool is_typed = dtype_ && unread_ % element_of(*dtype_).width == 0;
    element_ = is_typed ? element_of(*dtype_) : Element{Element::Kind::kOpaque, 1};
    denormals_ = {};
    section = record_section(number_, element_, unread_);
    return true;
  }

  void read(size_t count, Rows& rows) override {
    rows.count = std::min<uint64_t>(count, unread_ / element_.width);
    const std::span<char> bytes = rows.bytes.room(rows.count * element_.width);
    if (!bytes.empty() && source_.read(bytes) < bytes.size()) throw cut_short();
    unread_ -= bytes.size();
    rows.bytes.resize(bytes.size());
    denormals_.add(rows.bytes.view(), element_);
  }

  std::optional<std::string> doubt() const override {
    if (!denormals_.mostly()) return std::nullopt;
    return fmt::format(
        "as {}, copy {} is mostly denormal, as integers would be, so no tolerance applies to it",
        element_.name(), number_);
  }

 private:
  BadOutput cut_short() const { return BadOutput(fmt::format("copy {} is cut short", number_)); }

  ByteSource& source_;
  std::optional<RecordType> dtype_;
  Element element_;
  uint64_t number_ = 0;
  uint64_t unread_ = 0;
  DenormalCount denormals_;
};

}  // namespace

std::unique_ptr<FieldReader> open_gpu_copies(ByteSource& source, std::optional<RecordType> dtype) {
  return std::make_unique<GpuCopiesReader>(source, dtype);
}

}  // namespace assay
