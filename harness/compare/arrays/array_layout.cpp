#include "compare/arrays/array_layout.h"

#include <re2/re2.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/text.h"

namespace assay {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";
constexpr size_t kLongestNpyHeader = 65'535;

[[noreturn]] void refuse_npy(const std::string& cause) {
  throw BadOutput("not a usable npy file: " + cause);
}

uint64_t unsigned_at(const char* bytes, size_t width, bool big_endian) {
  uint64_t bits = 0;
  for (size_t i = 0; i < width; ++i) {
    bits = bits << 8 | static_cast<unsigned char>(bytes[big_endian ? i : width - 1 - i]);
  }
  return bits;
}

double half_to_double(uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 0x1f);
  const auto fraction = static_cast<double>(bits & 0x3ff);
  const double magnitude = exponent == 0x1f ? (fraction == 0 ? HUGE_VAL : std::nan(""))
                           : exponent == 0  ? std::ldexp(fraction, -24)
                                            : std::ldexp(fraction + 1024, exponent - 25);
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

std::string read_more(ByteSource& source, size_t count, std::string& header) {
  std::string bytes(count, '\0');
  if (source.read(bytes) < count) refuse_npy("it ends inside its header");
  header += bytes;
  return bytes;
}

// Returns how many of the layout's elements make one of the array's.
uint64_t read_dtype(const std::string& dictionary, ArrayLayout& layout) {
  static const RE2 kDtype(R"(['"]descr['"]\s*:\s*['"]([<>|=]?)([fiubc])(\d\d?)['"])", RE2::Latin1);
  std::string order;
  std::string kind;
  if (!RE2::PartialMatch(dictionary, kDtype, &order, &kind, &layout.width)) {
    refuse_npy("its dtype is not a plain float, complex, integer or bool");
  }
  layout.big_endian = order == ">";
  layout.description = fmt::format("{}{}{}", layout.big_endian ? ">" : "<", kind, layout.width);
  const uint64_t parts = kind == "c" ? 2 : 1;
  layout.kind = kind == "c" ? 'f' : kind == "b" ? 'u' : kind[0];
  if (!std::has_single_bit(layout.width) || layout.width / parts > 8 ||
      (layout.kind == 'f' && layout.width / parts < 2)) {
    refuse_npy("the dtype " + layout.description + " is not supported");
  }
  layout.width /= parts;
  return parts;
}

ArrayLayout read_npy_header(ByteSource& source) {
  ArrayLayout layout;
  const std::string start = read_more(source, kNpyMagic.size() + 2, layout.header);
  if (!start.starts_with(kNpyMagic)) refuse_npy("it does not start with \\x93NUMPY");
  const int version = static_cast<unsigned char>(start[kNpyMagic.size()]);
  if (version < 1 || version > 3) refuse_npy(fmt::format("version {} is not known", version));
  const std::string length = read_more(source, version == 1 ? 2 : 4, layout.header);
  const uint64_t size = unsigned_at(length.data(), length.size(), false);
  if (size > kLongestNpyHeader) refuse_npy("its header is too long");
  const std::string dictionary = read_more(source, size, layout.header);

  uint64_t elements = read_dtype(dictionary, layout);
  static const RE2 kShape(R"(['"]shape['"]\s*:\s*\(([\d\sL,]*)\))", RE2::Latin1);
  static const RE2 kOrder(R"(['"]fortran_order['"]\s*:\s*(True|False))", RE2::Latin1);
  static const RE2 kDigits(R"((\d+))");
  std::string shape;
  std::string fortran;
  if (!RE2::PartialMatch(dictionary, kShape, &shape) ||
      !RE2::PartialMatch(dictionary, kOrder, &fortran)) {
    refuse_npy("its header lacks 'shape' or 'fortran_order'");
  }
  std::vector<std::string> extents;
  re2::StringPiece rest(shape);
  for (std::string digits; RE2::FindAndConsume(&rest, kDigits, &digits);) {
    constexpr size_t kMostDigits = 18;
    constexpr size_t kMostDimensions = 64;  // NumPy's own limit
    if (digits.size() > kMostDigits || extents.size() == kMostDimensions ||
        __builtin_mul_overflow(elements, std::stoull(digits), &elements)) {
      refuse_npy("its shape is too large");
    }
    extents.push_back(digits);
  }
  const bool order_matters = extents.size() - std::ranges::count(extents, "1") > 1;
  layout.description += fmt::format(" ({}){}", join(extents, ", "),
                                    fortran == "True" && order_matters ? " in Fortran order" : "");
  layout.elements = elements;
  return layout;
}

}  // namespace

Token ArrayLayout::element(const char* bytes, std::string& text) const {
  const uint64_t bits = unsigned_at(bytes, width, big_endian);
  if (kind == 'f') {
    const double value = width == 8   ? std::bit_cast<double>(bits)
                         : width == 4 ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                                      : half_to_double(bits);
    return {Token::Kind::kFloat, {}, value};
  }
  const size_t unused = 64 - 8 * width;
  const int64_t with_sign = static_cast<int64_t>(bits << unused) >> unused;
  text = kind == 'i' ? std::to_string(with_sign) : std::to_string(bits);
  return {Token::Kind::kInteger, text,
          kind == 'i' ? static_cast<double>(with_sign) : static_cast<double>(bits)};
}

std::string ArrayLayout::show(const char* bytes) const {
  std::string text;
  const double value = element(bytes, text).value;
  if (kind != 'f') return text;
  return width == 8 ? fmt::to_string(value) : fmt::to_string(static_cast<float>(value));
}

void ArrayLayout::check_size(uint64_t data_bytes) const {
  if (data_bytes % width != 0) {
    throw BadOutput(fmt::format("{} of data are not a whole number of {} elements",
                                count_of(data_bytes, "byte"), description));
  }
  if (elements && data_bytes / width != *elements) {
    refuse_npy(fmt::format("its header says {}, but it holds {}", description,
                           count_of(data_bytes / width, "element")));
  }
}

ArrayLayout read_layout(ByteSource& source, Format format) {
  if (format == Format::kNpy) return read_npy_header(source);
  const std::string description(name_of(format));
  if (format == Format::kBytes) return {.kind = 'u', .width = 1, .description = description};
  const bool is_float = format == Format::kFloat32 || format == Format::kFloat64;
  const bool is_wide = format == Format::kFloat64 || format == Format::kInt64;
  return {.kind = is_float ? 'f' : 'i', .width = is_wide ? 8U : 4U, .description = description};
}

}  // namespace assay
