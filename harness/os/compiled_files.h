// Tells what a compiler, an archiver or a linker made from what people write.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <string_view>

#include "os/file.h"
#include "os/tree_state.h"

namespace assay {

// The time, in seconds, that a compiled file has in the copy of a source. It is 3 January 1980,
// since a ZIP archive cannot hold an earlier year.
inline constexpr int64_t kCompiledFileTime = 315'705'600;

// Whether the file came with the source, and was not made again.
inline bool has_compiled_file_time(const TreeEntry& entry) {
  return S_ISREG(entry.mode) && entry.modified == kCompiledFileTime * 1'000'000'000;
}

// Whether the file is an object, an archive, a module, a precompiled header, an executable, or
// assembly that a compiler wrote. A script is none of these.
bool is_compiled_file(const fs::path& path);

// Whether a path in a build lies in a folder where CMake or Meson tries the compiler out. A program
// there is built with the compiler that was given, whatever the project then uses, and is no part
// of the benchmark.
bool is_in_build_system_folder(std::string_view path);

}  // namespace assay
