#pragma once

#include <string>

#include "judge/mode_judge.h"
#include "run/side_runs.h"
#include "run/surprise.h"

namespace assay {

struct TimedPairing {
  std::string benchmark;
  const Side& reference;
  const Side* candidate;  // with none, a performance mode only has to run
  size_t index;
  std::optional<double> max_slowdown;
  IsSurprising is_surprising;  // may be empty
};

// Times one mode, and tells the judge the timing or the run that went wrong. The caller sees to it
// that nothing else is running.
void time_mode(const TimedPairing& pairing, SideRuns& sides, ModeJudge& judge);

}  // namespace assay
