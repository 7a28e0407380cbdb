// What a reader program tells assay about one file, on its standard output.
//
// libhdf5 and libnetcdf can crash or loop on a damaged file, and may not be installed. So each is
// linked only into a small program, which takes the file's path as its one argument.
//
// A message is a tag, the size of its payload in 8 bytes, and the payload. Fields come in the order
// of their keys, each followed by its elements in row-major order. A string is its size in 8 bytes
// and then its bytes.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::readers {

enum class Tag : char {
  kField = 'F',
  kUnsupported = 'U',  // in place of kField: its type_note says why no elements follow, as a clause
  kData = 'D',
  kInFile = 'O',      // the elements lie in the file as they would be sent, from this offset
  kFieldError = 'X',  // why the rest of the field cannot be read, as a clause
  kFileError = 'E',
  kIsNetcdf = 'N',  // comes first, if an HDF5 file is one
  kEnd = 'Z',
};

struct FieldHeader {
  std::string key;
  std::string name;
  std::string type_note;
  char kind = 'o';  // float, complex, integer, unsigned, opaque or string, by its initial
  uint64_t width = 1;
  std::optional<double> fill;
  std::vector<uint64_t> shape;

  std::string encode() const {
    std::string bytes;
    const auto put = [&](const auto& value) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    };
    for (const std::string* text : {&key, &name, &type_note}) {
      put(uint64_t{text->size()});
      bytes += *text;
    }
    put(kind);
    put(width);
    put(static_cast<char>(fill.has_value()));
    put(fill.value_or(0));
    for (const uint64_t extent : shape) put(extent);
    return bytes;
  }

  static std::optional<FieldHeader> decode(std::string_view bytes) {
    const auto take = [&](auto& value) {
      if (bytes.size() < sizeof value) return false;
      std::memcpy(&value, bytes.data(), sizeof value);
      bytes.remove_prefix(sizeof value);
      return true;
    };
    FieldHeader header;
    for (std::string* text : {&header.key, &header.name, &header.type_note}) {
      uint64_t size = 0;
      if (!take(size) || size > bytes.size()) return std::nullopt;
      *text = bytes.substr(0, size);
      bytes.remove_prefix(size);
    }
    char has_fill = 0;
    double value = 0;
    if (!take(header.kind) || !take(header.width) || !take(has_fill) || !take(value))
      return std::nullopt;
    if (has_fill != 0) header.fill = value;
    for (uint64_t extent = 0; take(extent);) header.shape.push_back(extent);
    return header;
  }
};

}  // namespace assay::readers
