// One benchmark, mode and candidate across the runs in the history.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/timing.h"
#include "model/verdict.h"

namespace assay {

// What the history keeps of a Result, with a few facts about its run.
struct PastResult {
  std::string run;  // the run's id
  std::string started;
  std::string commit;
  std::string hardware;
  std::string candidate_version;
  Verdict verdict = Verdict::kPass;
  int status = kStatusOk;
  std::optional<Estimate> estimate;  // of the headline, if it was timed; see are_comparable()
  bool is_too_slow = false;
  std::string signature;  // empty if it had none, or the stored run lacks it
  std::string headline;   // Timing::headline_name(); empty if the stored run lacks it
  double threshold = TimingSpec().threshold;
};

// A run with another reference answers another question, so it belongs to another timeline.
struct Timeline {
  std::string benchmark;
  std::string mode;
  std::string reference;
  std::optional<std::string> candidate;
  std::vector<PastResult> runs;  // oldest first; never empty
};

}  // namespace assay
