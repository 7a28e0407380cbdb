// The shortcut for two outputs that have the same bytes.
#pragma once

#include "base/byte_source.h"
#include "compare/options.h"

namespace assay {

// Whether both sources can be read at any offset and hold the same bytes. Consumes neither.
bool known_to_be_same(const ByteSource& expected, const ByteSource& actual, const Tuning& tuning);

// How many threads to use for the source: no more than it has blocks to keep busy.
size_t useful_threads(const ByteSource& source, const Tuning& tuning);

}  // namespace assay
