// Pairs the lines of real runs with those of runs under the fake clocks, and says how each value
// responds. Lines pair by their words, so one that comes or goes does not upset the others.
#pragma once

#include <string>
#include <vector>

#include "suggest/clock/response.h"

namespace assay {

// The lines of one run, each as the text of a ReadableLine.
using RunLines = std::vector<std::string>;

struct ValueResponse {
  Response response = Response::kUnknown;
  bool changes_unit = false;  // as from "950 ms" to "1.2 s"
};

// The responses in one run: by line, and then in the order of values_on(). They are empty for a
// line that has no values.
using RunResponses = std::vector<std::vector<ValueResponse>>;

// One RunResponses for each of the real runs.
std::vector<RunResponses> responses_of(const std::vector<RunLines>& real,
                                       const ByClock<RunLines>& faked);

}  // namespace assay
