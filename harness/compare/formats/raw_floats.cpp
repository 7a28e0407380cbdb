#include "compare/formats/raw_floats.h"

#include <algorithm>
#include <cstring>

namespace assay {
namespace {

template <class Bits>
void count_kinds(std::string_view floats, Bits exponent, uint64_t& normal, uint64_t& denormal) {
  const size_t count = floats.size() / sizeof(Bits);
  uint64_t zeros = 0;
  uint64_t small = 0;
  for (size_t i = 0; i < count; ++i) {
    Bits bits = 0;
    std::memcpy(&bits, floats.data() + i * sizeof bits, sizeof bits);
    if ((bits & exponent) != 0) [[likely]]
      continue;
    ++small;
    zeros += static_cast<Bits>(bits << 1) == 0;
  }
  normal += count - small;
  denormal += small - zeros;
}

}  // namespace

void DenormalCount::add(std::string_view floats, size_t width) {
  if (width == 4) count_kinds<uint32_t>(floats, 0xffU << 23, normal_, denormal_);
  if (width == 8) count_kinds<uint64_t>(floats, uint64_t{0x7ff} << 52, normal_, denormal_);
}

void DenormalCount::add(std::string_view bytes, Element element) {
  if (element.is_inexact()) add(bytes, element.part_width());
}

void RawFloatCheck::Framing::take(uint8_t byte) {
  marker = big_endian ? marker << 8 | byte : marker >> 8 | uint32_t{byte} << 24;
  ++next;
  if (++marker_bytes < 4) return;
  marker_bytes = 0;
  if (open_record) {
    broken = marker != *open_record;
    has_data = has_data || marker > 0;
    open_record.reset();
  } else {
    open_record = marker;
    next += marker;
  }
}

void RawFloatCheck::add(std::string_view bytes) {
  denormals_.add(bytes, width_);
  for (Framing& framing : framings_) {
    while (!framing.broken && framing.next < size_ + bytes.size())
      framing.take(static_cast<uint8_t>(bytes[framing.next - size_]));
  }
  size_ += bytes.size();
}

std::optional<std::string> RawFloatCheck::doubt() const {
  const auto fits = [&](const Framing& framing) {
    return !framing.broken && framing.has_data && !framing.open_record && framing.marker_bytes == 0;
  };
  if (std::ranges::any_of(framings_, fits)) {
    return "the data are framed like Fortran records, so no tolerance applies to them as raw "
           "floats; use the format 'fortran'";
  }
  if (!denormals_.mostly()) return std::nullopt;
  return "the floats are mostly denormal, as integers or another byte order would be, so no "
         "tolerance applies to them; check the format";
}

}  // namespace assay
