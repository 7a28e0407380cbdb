// `assay pin`: writes the failures of the latest run into their rules, as known ones.
#pragma once

#include <string>
#include <vector>

#include "model/report.h"
#include "rules/project.h"

namespace assay {

struct WrittenPin {
  ResultName result;
  std::string signature;
  std::string file;
};

struct PinOutcome {
  std::vector<WrittenPin> written;
  size_t already = 0;  // results that have just such a pin
  size_t left = 0;     // failures that are not a candidate's, which no pin can cover
};

// `names` picks benchmarks or modes; none means all. After an Error no rule has changed.
PinOutcome pin_failures(const Project& project, const std::vector<std::string>& names,
                        const std::string& why);

}  // namespace assay
