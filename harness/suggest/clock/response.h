// How one printed number responds to the clock. Only its digits are looked at, never its label.
#pragma once

#include <string_view>
#include <vector>

#include "suggest/clock/clocks.h"

namespace assay {

enum class Response {
  kUnknown,    // too few runs under the clocks had its line
  kStill,      // the same under every clock
  kUnsteady,   // it differs between two runs under one clock, so the clock does not reach it
  kTime,       // in proportion to the tick
  kRate,       // in inverse proportion
  kRatio,      // the same at every rate and date, but not in another rhythm
  kDate,       // it has the shape of a date, and follows the date
  kOtherwise,  // it depends on the clock in some other way, as a seeded generator does
};

struct PrintedNumber {
  double value = 0;  // its magnitude; NaN if it cannot be read
  double unit = 1;   // the worth of its last digit: 0.001 for 1.200
  double grain = 1;  // the worth of its last digit that is not zero: 0.1 for 1.200

  bool operator==(const PrintedNumber&) const = default;
};

// Reads a number with its precision. `scale` is that of its unit, such as 1e-3 for "ms".
PrintedNumber printed_number(std::string_view text, double scale = 1);

// Classifies a number that is not the same under all fake clocks. `real` has its values in the
// runs under the real clock.
Response response_of(const ByClock<PrintedNumber>& faked, const std::vector<PrintedNumber>& real);

}  // namespace assay
