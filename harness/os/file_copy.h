// Copies one file, by sharing its blocks where the file system can.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "os/file.h"

namespace assay {

// The same text, written at several places of a file.
struct Patch {
  std::vector<uint64_t> offsets;
  std::string text;
};

// The copy is writable, keeps the time that make goes by, and can be started at once.
void copy_file_with_times(const fs::path& from, const fs::path& to, const Patch& patch = {});

// Where `text` stands in a file.
std::vector<uint64_t> find_in_file(const fs::path& path, const std::string& text);

}  // namespace assay
