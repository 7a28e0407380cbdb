// The ids of findings and mutants.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace assay {

// A name for `text` that rules can hold, so it must be the same on every machine and in every
// version. `initial` keeps YAML tools from reading it as a number.
inline std::string stable_id(char initial, std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  // FNV's high bits barely depend on the last bytes, and the order of ids is a random sample.
  hash = (hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15;
  return fmt::format("{}{:010x}", initial, hash >> 24);
}

}  // namespace assay
