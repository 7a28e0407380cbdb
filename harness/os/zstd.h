// zstd, as streams.
#pragma once

#include <memory>
#include <string>

#include "base/byte_source.h"

namespace assay {

// Each reads `source` as it is read itself. `name` is for the Error that damaged data cause.
std::unique_ptr<ByteSource> compressed(std::unique_ptr<ByteSource> source);
std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> source, std::string name);

// Reads all that is left of a source.
std::string read_all(ByteSource& source);

}  // namespace assay
