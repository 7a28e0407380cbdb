// Notices data that were declared as raw floats but are something else. Integers and Fortran's
// record markers read as tiny floats, so any absolute bound would pass every change in them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "compare/fields/element.h"

namespace assay {

class DenormalCount {
 public:
  // Counts floats of 4 or 8 bytes. Any other width is ignored.
  void add(std::string_view floats, size_t width);

  // Counts the floats in these elements. A complex element has two.
  void add(std::string_view bytes, Element element);

  // Whether most of the floats are denormal. Zeros count neither way.
  bool mostly() const { return denormal_ > normal_; }

 private:
  uint64_t normal_ = 0;
  uint64_t denormal_ = 0;
};

class RawFloatCheck {
 public:
  explicit RawFloatCheck(size_t width) : width_(width) {}

  // Takes the next bytes. Only the last call may end inside an element.
  void add(std::string_view bytes);

  // Why the data are probably not floats, if so. Call it after all bytes were added.
  std::optional<std::string> doubt() const;

 private:
  // Checks whether the data are a chain of Fortran records with markers of one byte order.
  struct Framing {
    bool big_endian = false;
    bool broken = false;
    bool has_data = false;
    uint64_t next = 0;  // the offset of the next byte of a marker
    uint32_t marker = 0;
    int marker_bytes = 0;
    std::optional<uint32_t> open_record;

    void take(uint8_t byte);
  };

  size_t width_;
  uint64_t size_ = 0;
  DenormalCount denormals_;
  std::array<Framing, 2> framings_ = {Framing{false}, Framing{true}};
};

}  // namespace assay
