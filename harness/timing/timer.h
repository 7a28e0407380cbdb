// Reads a program's own clock from its raw lines.
#pragma once

#include "base/byte_source.h"
#include "model/sample.h"
#include "model/timer.h"

namespace assay {

// Adds the matches in one stream. Throws BadOutput if one is not a number, 0 or more, or if
// its unit is unknown.
void read_timer(ByteSource& source, const Timer& timer, TimerReading& reading);

}  // namespace assay
