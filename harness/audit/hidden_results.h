// Finds the steps that hide results in a text. A hidden number counts as a result if no run changes
// it, whatever its label. Dates, versions, flags, the process's own memory and coarse times with
// their units are exempt.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compare/input.h"
#include "compare/options.h"

namespace assay {

// The results that one step hides.
struct HiddenResults {
  size_t step = 0;  // its index among the steps of the Reading
  uint64_t count = 0;
  uint64_t line = 0;   // of the first such number, in the first run
  std::string number;  // that number, as it was printed
  std::string text;    // an excerpt of that line; printable
};

// The result is in the order of the steps. The first `real_runs` of `runs` had the real clock, and
// the others had fake ones. Each run's output is opened more than once.
std::vector<HiddenResults> find_hidden_results(const std::vector<OpenOutput>& runs,
                                               const Reading& reading, size_t real_runs);

}  // namespace assay
