// What the candidates' builds cost beside the reference's. A build that several results share
// counts once.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/report.h"

namespace assay {

// The geometric mean of the candidate's figure over the reference's. Only builds in which both
// figures are above zero are counted.
struct MeanRatio {
  std::optional<double> geomean;
  size_t counted = 0;
};

struct BuildSummary {
  MeanRatio compile_time;
  MeanRatio code_size;
  std::vector<size_t> results;  // for each pair of builds, the index of the first result to use it
};

// By candidate. A candidate that built nothing which the reference built too has no entry.
std::map<std::string, BuildSummary> build_summaries_of(const Report& report);

}  // namespace assay
