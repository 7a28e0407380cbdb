// Copies one file, by sharing its blocks where the file system can.
#pragma once

#include <string>
#include <vector>

#include "os/file.h"

namespace assay {

// The time that make will see on a copy.
enum class CopyTime {
  kSame,
  // As kSame, but a compiled file is older than all else, so that make compiles it again if it can.
  kCompiledIsOldest
};

// The copy is writable, and can be started at once.
void copy_file_with_times(const fs::path& from, const fs::path& to,
                          CopyTime time = CopyTime::kSame);

// Searches the file piece by piece. `texts` must not be empty.
bool file_holds_any(const fs::path& path, const std::vector<std::string>& texts);

}  // namespace assay
