// Reads a program's own clock from its raw lines.
#pragma once

#include <cstdint>

#include "base/byte_source.h"
#include "model/timer.h"

namespace assay {

struct TimerReading {
  uint64_t matches = 0;
  double sum = 0;         // in the timer's own unit
  double resolution = 0;  // one unit in the last place that was printed, summed likewise
  bool decimal_comma = false;
  bool doubtful_comma = false;  // as in 1,250, which is read as 1250
};

// Adds the matches in one stream. Throws BadOutput if one is not a number, 0 or more, or if
// its unit is unknown.
void read_timer(ByteSource& source, const Timer& timer, TimerReading& reading);

}  // namespace assay
