#pragma once

#include "compare/options.h"
#include "model/byte_source.h"

namespace assay {

// Whether both sources can be read at any offset and hold the same bytes. Consumes neither.
bool known_to_be_same(const ByteSource& expected, const ByteSource& actual, const Tuning& tuning);

// No more threads than there are blocks to keep them busy.
size_t useful_threads(const ByteSource& source, const Tuning& tuning);

}  // namespace assay
