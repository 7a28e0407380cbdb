// NumPy's npy: a header that is a Python dictionary, and one array.
#include <re2/re2.h>

#include <algorithm>
#include <cstring>

#include "compare/formats/array_reader.h"
#include "compare/formats/formats.h"
#include "compare/host.h"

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

std::string read_dictionary(ByteSource& source) {
  const std::string start = read_header_part(source, kNpyMagic.size() + 2);
  if (!start.starts_with(kNpyMagic)) refuse_npy("it does not start with \\x93NUMPY");
  const int version = static_cast<unsigned char>(start[kNpyMagic.size()]);
  if (version < 1 || version > 3) refuse_npy(fmt::format("version {} is not known", version));
  const std::string length = read_header_part(source, version == 1 ? 2 : 4);
  uint32_t size = 0;
  std::memcpy(&size, length.data(), length.size());
  if (size > kLongestNpyHeader) refuse_npy("its header is too long");
  return read_header_part(source, size);
}

// Returns whether it is big-endian.
bool read_dtype(const std::string& dictionary, Section& section) {
  static const RE2 kDtype(R"(['"]descr['"]\s*:\s*['"]([<>|=]?)([fiubc])(\d\d?)['"])", RE2::Latin1);
  std::string order;
  std::string kind;
  if (!RE2::PartialMatch(dictionary, kDtype, &order, &kind, &section.element.width)) {
    throw UnsupportedData(
        "not a usable npy file: its dtype is not a plain float, complex, integer or bool; the "
        "format 'bytes' compares any "
        "file");
  }
  section.element.kind =
      kind == "b" ? Element::Kind::kUnsigned : static_cast<Element::Kind>(kind[0]);
  if (kind == "b") section.type_note = "of bools";
  if (!section.element.is_known())
    throw UnsupportedData(fmt::format("not a usable npy file: the dtype {}{} is not supported",
                                      kind, section.element.width));
  return order == ">";
}

// Returns the count of elements.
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

}  // namespace

std::unique_ptr<FieldReader> open_npy(ByteSource& source) {
  const std::string dictionary = read_dictionary(source);
  Section section;
  const bool big_endian = read_dtype(dictionary, section);
  const uint64_t elements = read_shape(dictionary, section);
  return std::make_unique<ArrayReader>(source, std::move(section), big_endian, elements);
}

}  // namespace assay
