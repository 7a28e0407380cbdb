// Before a candidate is blamed, or a baseline called drifted, the reference must repeat its result.
#pragma once

#include "judge/mode_judge.h"
#include "run/side_runs.h"

namespace assay {

// How often each side runs where a difference may be intermittent.
inline constexpr int kRunsIfIntermittent = 10;

// Runs the sides again as far as that takes, and tells the judge.
void recheck_mode(SideRuns& sides, ModeJudge& judge);

}  // namespace assay
