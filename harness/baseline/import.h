// `baseline import`: adopts a golden file that the user already has.
#pragma once

#include <optional>
#include <string>

#include "baseline/refresher.h"

namespace assay {

struct ImportRequest {
  std::string benchmark;
  std::string file;
  std::optional<std::string> mode;
  std::optional<std::string> output;
  std::optional<std::string> reference;  // whose set it goes into
  DecisionReason reason;
};

// Makes the file the baseline of one output, and logs that. The baseline's other outputs stay as
// they are.
Decision import_baseline(const Project& project, const ImportRequest& request);

}  // namespace assay
