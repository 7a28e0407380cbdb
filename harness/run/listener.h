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

// Passes results to the listener, except those of a benchmark with a suspicion, whose verdicts may
// still change. See judge/suspicions.h.
void announce_unsuspected(const std::vector<Result>& results, const RunListener& listener);

// Takes all the run's results. It settles their suspicions, unless this is a shard, and then
// announces the results that were held back.
void settle_and_announce(std::vector<Result>& results, const Plan& plan,
                         const RunListener& listener);

}  // namespace assay
