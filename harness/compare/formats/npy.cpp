// NumPy's npy: a header that is a Python dictionary, and an array. Saving again to the open file
// adds another of each. The first array has no name, and the later ones are named 2, 3, …
#include <re2/re2.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/error.h"
#include "compare/formats/formats.h"

namespace assay {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";
constexpr size_t kLongestNpyHeader = 65'535;

[[noreturn]] void refuse_npy(const std::string& cause) {
  throw BadOutput("not a usable npy file: " + cause);
}

std::string read_header_part(ByteSource& source, size_t count) {
  std::string bytes(count, '\0');
  if (source.read(bytes) < count) refuse_npy("it ends inside its header");
  return bytes;
}

// Reads the header that follows the magic string, and returns its dictionary.
std::string read_dictionary(ByteSource& source) {
  const int version = static_cast<unsigned char>(read_header_part(source, 2)[0]);
  if (version < 1 || version > 3) refuse_npy(fmt::format("version {} is not known", version));
  const std::string length = read_header_part(source, version == 1 ? 2 : 4);
  uint32_t size = 0;
  std::memcpy(&size, length.data(), length.size());
  if (size > kLongestNpyHeader) refuse_npy("its header is too long");
  return read_header_part(source, size);
}

// Sets the section's element, and gives its byte order. Nothing for strings, records and the like.
std::optional<std::endian> read_dtype(const std::string& dictionary, Section& section) {
  static const RE2 kDtype(R"(['"]descr['"]\s*:\s*['"]([<>|=]?)([fiubc])(\d\d?)['"])", RE2::Latin1);
  std::string order;
  std::string kind;
  if (!RE2::PartialMatch(dictionary, kDtype, &order, &kind, &section.element.width))
    return std::nullopt;
  section.element.kind =
      kind == "b" ? Element::Kind::kUnsigned : static_cast<Element::Kind>(kind[0]);
  if (kind == "b") section.type_note = "of bools";
  if (!section.element.is_known()) return std::nullopt;
  return order == ">" ? std::endian::big : std::endian::little;
}

// Sets the section's shape and order, and returns the count of its elements.
uint64_t read_shape(const std::string& dictionary, Section& section) {
  static const RE2 kShape(R"(['"]shape['"]\s*:\s*\(([\d\sL,]*)\))", RE2::Latin1);
  static const RE2 kOrder(R"(['"]fortran_order['"]\s*:\s*(True|False))", RE2::Latin1);
  static const RE2 kDigits(R"((\d+))");
  std::string shape;
  std::string fortran;
  if (!RE2::PartialMatch(dictionary, kShape, &shape) ||
      !RE2::PartialMatch(dictionary, kOrder, &fortran)) {
    refuse_npy("its header lacks 'shape' or 'fortran_order'");
  }
  uint64_t elements = 1;
  re2::StringPiece rest(shape);
  for (std::string digits; RE2::FindAndConsume(&rest, kDigits, &digits);) {
    constexpr size_t kMostDigits = 18;
    constexpr size_t kMostDimensions = 64;  // NumPy's own limit
    if (digits.size() > kMostDigits || section.shape.size() == kMostDimensions ||
        __builtin_mul_overflow(elements, section.shape.emplace_back(std::stoull(digits)),
                               &elements)) {
      refuse_npy("its shape is too large");
    }
  }
  const bool order_matters = section.shape.size() - std::ranges::count(section.shape, 1) > 1;
  section.column_major = fortran == "True" && order_matters;
  return elements;
}

constexpr const char* kOddDtype = "its dtype is not a plain float, complex, integer or bool";

class NpyReader : public FieldReader {
 public:
  NpyReader(ByteSource& source, bool is_declared) : source_(source), is_declared_(is_declared) {
    if (read_header_part(source, kNpyMagic.size()) != kNpyMagic)
      refuse_npy("it does not start with \\x93NUMPY");
  }

  bool next_section(Section& section) override {
    for (Rows skipped; !ended_;) read(kBlockBytes / section_.element.width, skipped);
    if (!std::exchange(has_another_, false)) return false;
    const std::string name = ++number_ > 1 ? std::to_string(number_) : "";
    const std::string dictionary = read_dictionary(source_);
    section_ = {.key = name.empty() ? "" : fmt::format("{:020}", number_),
                .fields = {{name, name}}};
    order_ = read_dtype(dictionary, section_);
    if (order_) {
      elements_ = read_shape(dictionary, section_);
    } else if (is_declared_) {
      refuse_npy(fmt::format("{}; the format 'bytes' compares any file", kOddDtype));
    } else {
      // Nothing tells where such an array ends, so it is all the rest of the file.
      section_.element = {Element::Kind::kOpaque, 1};
      section_.type_note = fmt::format("under the header {}", trim(dictionary));
      elements_ = UINT64_MAX;
    }
    bytes_ = 0;
    ended_ = false;
    section = section_;
    return true;
  }

  void read(size_t count, Rows& rows) override {
    if (ended_) return;
    const size_t width = section_.element.width;
    const std::span<char> room =
        rows.bytes.room(std::min<uint64_t>(count, elements_ - bytes_ / width) * width);
    const size_t bytes = source_.read(room);
    bytes_ += bytes;
    rows.bytes.resize(bytes);
    rows.count = bytes / width;
    if (order_ == std::endian::big) section_.element.swap_byte_order(room.first(bytes));
    ended_ = bytes < room.size() || bytes_ / width == elements_;
    if (ended_ && bytes == room.size()) look_past_array();
  }

  std::optional<std::string> flaw() const override {
    if (!order_) return std::nullopt;
    if (auto flaw = flaw_of_size(bytes_, section_.element)) return flaw;
    const uint64_t found = bytes_ / section_.element.width;
    if (found == elements_) return std::nullopt;
    return fmt::format("the header says {}, but the file holds {}", section_.description(),
                       count_of(found, "element"));
  }

  std::optional<std::string> doubt() const override {
    if (order_) return std::nullopt;
    return fmt::format("{}, so its bytes are compared and no tolerance applies", kOddDtype);
  }

 private:
  // Anything but another array is counted as a surplus of this one.
  void look_past_array() {
    std::string next(kNpyMagic.size(), '\0');
    const size_t size = source_.read(next);
    has_another_ = next == kNpyMagic;
    if (has_another_) return;
    bytes_ += size;
    if (size == next.size()) bytes_ += read_in_pieces(source_, [](std::string_view) {});
  }

  ByteSource& source_;
  bool is_declared_;
  uint64_t number_ = 0;
  bool has_another_ = true;
  Section section_;
  std::optional<std::endian> order_;
  uint64_t elements_ = 0;
  uint64_t bytes_ = 0;
  bool ended_ = true;
};

}  // namespace

std::unique_ptr<FieldReader> open_npy(ByteSource& source, const Reading& reading) {
  return std::make_unique<NpyReader>(source, reading.format == Format::kNpy);
}

}  // namespace assay
