// Finds the steps that remove results: numbers that no run changes, whatever their labels, other
// than dates, versions, flags, the process's own memory and coarse times with their units.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compare/input.h"
#include "compare/options.h"

namespace assay {

struct HiddenResults {
  size_t step = 0;
  uint64_t count = 0;
  uint64_t line = 0;  // of the first such number, in the first run
  std::string number;
  std::string text;  // of that line; printable
};

// In the order of the steps. Each run's output is read twice. The runs after the first `real_runs`
// were under made-up clocks.
std::vector<HiddenResults> find_hidden_results(const std::vector<OpenOutput>& runs,
                                               const Reading& reading, size_t real_runs = SIZE_MAX);

}  // namespace assay
