// Numbers that are stored as little-endian bytes, at any address.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace assay {

static_assert(std::endian::native == std::endian::little);

template <class Value>
Value load_as(const char* bytes) {
  Value value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class Value>
void store_as(Value value, char* bytes) {
  std::memcpy(bytes, &value, sizeof value);
}

// `width` is from 1 to 8 bytes.
inline uint64_t load_unsigned(const char* bytes, size_t width) {
  uint64_t value = 0;
  std::memcpy(&value, bytes, width);
  return value;
}

inline int64_t load_signed(const char* bytes, size_t width) {
  const size_t spare = 64 - 8 * width;
  return static_cast<int64_t>(load_unsigned(bytes, width) << spare) >> spare;
}

}  // namespace assay
