// What is known of a value beyond its own label: how it responds to the clock, and whether it
// repeats a measurement.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "suggest/clock/experiment.h"
#include "suggest/noise/line_values.h"

namespace assay {

// Gives a value that follows the clock its meaning, and takes it from one that follows it
// otherwise.
void weigh_responses(std::string_view line, const std::vector<ValueResponse>& responses,
                     std::vector<LineValue>& values);

// A score that a summary line repeats, to five or more digits, is still that measurement.
class Echoes {
 public:
  // For each line of one run, from the top.
  void mark(std::string_view line, std::vector<LineValue>& values);

 private:
  std::map<double, NoiseKind> measured_;
};

}  // namespace assay
