// `assay pin`: writes the failures of the latest run into their rules, as known ones.
//
// Start with pin_failures(). It makes an entry of `known_failure` for each failure, as narrow as
// the result allows, and has rules/rule_editor add it to the file. It then reads the rules again,
// and undoes all edits unless each pin takes effect and no other pin has come with it.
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
