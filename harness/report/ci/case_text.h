// The plain text that stands under each result in a file for a CI server.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"

namespace assay {

// One text for each result: its verdict and, as on the terminal, its evidence. After a few
// megabytes the less urgent keep only their blame and their caveats.
std::vector<std::string> case_texts(const Report& report);

// A CI server sees only test cases, so trouble with the run as a whole becomes a result. Returns
// nothing if there was no such trouble.
std::optional<Result> result_for_trouble(const Report& report);

}  // namespace assay
