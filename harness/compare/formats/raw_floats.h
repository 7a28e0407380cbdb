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
  // Whole floats of 4 or 8 bytes.
  void add(std::string_view floats, size_t width);

  // The floats among whole elements, of which a complex one has two.
  void add(std::string_view bytes, Element element);

  // Zeros say nothing either way.
  bool mostly() const { return denormal_ > normal_; }

 private:
  uint64_t normal_ = 0;
  uint64_t denormal_ = 0;
};

class RawFloatCheck {
 public:
  explicit RawFloatCheck(size_t width) : width_(width) {}

  // The next bytes. Only the last may end inside an element.
  void add(std::string_view bytes);

  // Once all were added: why they are not floats.
  std::optional<std::string> doubt() const;

 private:
  // Follows the markers of one byte order.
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
