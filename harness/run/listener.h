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

// A benchmark that a suspicion hangs over is held back, since its verdicts may still change.
void tell_of_unsuspected(const std::vector<Result>& results, const RunListener& listener);

// With all the run's results. Settles them, unless this is a shard, and tells of those held back.
void settle_and_tell(std::vector<Result>& results, const Plan& plan, const RunListener& listener);

}  // namespace assay
