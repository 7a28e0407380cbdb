// One result across runs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/timing.h"
#include "model/verdict.h"

namespace assay {

struct PastResult {
  std::string run;
  std::string started;
  std::string commit;
  std::string hardware;
  std::string candidate_version;
  Verdict verdict = Verdict::kPass;
  int status = kStatusOk;
  std::optional<Estimate> estimate;  // comparable only with those of the same `hardware`
  bool is_too_slow = false;
  std::string signature;  // empty if it had none, or its release knew none
  std::string headline;   // of its timing; empty if its release did not store that
  double threshold = TimingLimits().threshold;
};

// Runs with another reference answer another question, and so form another timeline.
struct Timeline {
  std::string benchmark;
  std::string mode;
  std::string reference;
  std::optional<std::string> candidate;
  std::vector<PastResult> runs;  // oldest first; never empty
};

}  // namespace assay
