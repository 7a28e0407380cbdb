// What the candidates' builds cost beside the reference's. A build that several results share
// counts once.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/report.h"

namespace assay {

// Of the candidate's figure over the reference's, in the builds where both are above zero.
struct MeanRatio {
  std::optional<double> geomean;
  size_t counted = 0;
};

struct BuildSummary {
  MeanRatio compile_time;
  MeanRatio code_size;
  std::vector<size_t> results;  // for each pair of builds, the index of the first result to use it
};

// For each candidate that built something which the reference built too.
std::map<std::string, BuildSummary> build_summaries_of(const Report& report);

}  // namespace assay
