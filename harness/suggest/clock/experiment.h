// Pairs the lines of real runs with those of runs under the made-up clocks, and says how each value
// responds. Lines pair by their words, so one that comes or goes does not upset the others.
#pragma once

#include <string>
#include <vector>

#include "suggest/clock/response.h"

namespace assay {

// The readable lines of one run.
using RunLines = std::vector<std::string>;

struct ValueResponse {
  Response response = Response::kUnknown;
  bool changes_unit = false;  // as from "950 ms" to "1.2 s"
};

// By line, then as values_on() lists them. A line that was not paired has none.
using RunResponses = std::vector<std::vector<ValueResponse>>;

// For each of the real runs.
std::vector<RunResponses> responses_of(const std::vector<RunLines>& real,
                                       const ByClock<RunLines>& steady);

}  // namespace assay
