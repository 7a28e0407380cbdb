// What the elements of an array output are: said by its format, or by its npy header.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/byte_source.h"
#include "compare/numbers/token.h"
#include "model/rule.h"

namespace assay {

struct ArrayLayout {
  char kind = 'f';   // f float, i signed, u unsigned. A complex number is two floats
  size_t width = 4;  // in bytes
  bool big_endian = false;
  std::string description;           // equal for arrays that can be compared: "<f8 (2, 3)"
  std::optional<uint64_t> elements;  // if a header says so
  std::string header;

  // `text` is storage for the token.
  Token element(const char* bytes, std::string& text) const;
  std::string show(const char* bytes) const;

  // Throws BadOutput unless the data's size fits.
  void check_size(uint64_t data_bytes) const;
};

// Reads an npy header from the source, and nothing for any other format. Throws BadOutput.
ArrayLayout read_layout(ByteSource& source, Format format);

}  // namespace assay
