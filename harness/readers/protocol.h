// This folder holds assay-hdf5 and assay-netcdf, the programs that read those formats for assay.
// libhdf5 and libnetcdf can crash or loop on a damaged file, and may not be installed, so each is
// linked only into a small program that takes the file's path as its one argument.
//
// Start here, with what a program sends on its standard output. sender.h has what both programs
// share, hdf5.cpp and netcdf.cpp walk a file, and compare/formats/by_library.cpp is the receiver.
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
  kField = 'F',        // a FieldHeader
  kUnsupported = 'U',  // in place of kField: its type_note says why no elements follow, as a clause
  kData = 'D',         // some of the field's elements
  kInFile = 'O',       // the elements lie in the file as they would be sent, from this offset
  kFieldError = 'X',   // why the rest of the field cannot be read, as a clause
  kFileError = 'E',    // why the rest of the file cannot be read
  // If an HDF5 file is a NetCDF file, these come first: the key and name of each dataset and
  // attribute that libnetcdf ought to show, and then the word that it is one.
  kObject = 'B',
  kIsNetcdf = 'N',
  kEnd = 'Z',
};

// A key joins names with these, so that it sorts as it is sent: an object, its members, its
// attributes, the variables in it, and then the groups in it.
inline constexpr char kMemberMark = '\1';
inline constexpr char kAttributeMark = '\2';
inline constexpr char kChildMark = '\3';
inline constexpr char kGroupMark = '\4';  // only in NetCDF
inline constexpr char kLastMark = '\5';   // for what assay adds

inline constexpr uint64_t kMostFills = UINT8_MAX;

// Describes one field. `key` orders the fields and pairs them up, and `name` is what users see.
struct FieldHeader {
  std::string key;
  std::string name;
  std::string type_note;
  char kind = 'o';  // float, complex, integer, unsigned, opaque or string, by its initial
  uint64_t width = 1;
  std::vector<double> fills;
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
    put(static_cast<uint8_t>(fills.size()));
    for (const double fill : fills) put(fill);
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
    uint8_t fills = 0;
    if (!take(header.kind) || !take(header.width) || !take(fills)) return std::nullopt;
    for (; fills > 0; --fills) {
      if (!take(header.fills.emplace_back())) return std::nullopt;
    }
    for (uint64_t extent = 0; take(extent);) header.shape.push_back(extent);
    return header;
  }
};

}  // namespace assay::readers
