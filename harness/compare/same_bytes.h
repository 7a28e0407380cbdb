#pragma once

#include "base/byte_source.h"
#include "compare/options.h"

namespace assay {

// Whether both sources can be read at any offset and hold the same bytes. Consumes neither.
bool known_to_be_same(const ByteSource& expected, const ByteSource& actual, const Tuning& tuning);

// No more threads than there are blocks to keep them busy.
size_t useful_threads(const ByteSource& source, const Tuning& tuning);

}  // namespace assay
