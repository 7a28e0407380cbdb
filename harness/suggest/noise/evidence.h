// What is known of a value beyond its own label: how it responds to the clock, and whether it
// repeats a measurement.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "suggest/clock/experiment.h"
#include "suggest/noise/line_values.h"

namespace assay {

// Corrects the meanings of a line's values by what the experiment showed. A value that follows the
// clock as a time, a rate or a date becomes noise, whatever its label. One that depends on the
// clock in another way, as a seeded random number does, becomes a result.
void weigh_responses(std::string_view line, const std::vector<ValueResponse>& responses,
                     std::vector<LineValue>& values);

// Finds a measurement that is printed again without its label, as by a summary line. A number
// counts as a repeat if it has five or more digits and equals an earlier one that is firmly noise.
class RepeatedMeasurements {
 public:
  // Must be given each line of one run, from the top.
  void mark(std::string_view line, std::vector<LineValue>& values);

 private:
  std::map<double, NoiseKind> measured_;
};

}  // namespace assay
