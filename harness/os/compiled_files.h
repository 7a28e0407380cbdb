// Tells what a compiler, an archiver or a linker made from what people write.
#pragma once

#include <cstdint>

#include "os/file.h"

namespace assay {

// The time, in seconds, that a compiled file has in the copy of a source. It is 3 January 1980,
// since a ZIP archive cannot hold an earlier year.
inline constexpr int64_t kCompiledFileTime = 315'705'600;

// An object, archive, module, precompiled header, executable, or assembly that a compiler wrote. A
// script is none.
bool is_compiled_file(const fs::path& path);

}  // namespace assay
