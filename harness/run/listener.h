#pragma once

#include <functional>
#include <string>
#include <vector>

#include "execute/plan.h"

namespace assay {

// Told of a run as it goes, possibly from several threads.
struct RunListener {
  std::function<void(const Plan&, const Report&)> started;  // the report has no results yet
  std::function<void(const std::vector<Result>&)> judged;
  Progress progress;
  std::function<void(const std::string&)> note;
};

}  // namespace assay
