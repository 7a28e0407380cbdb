// The order of a run: every benchmark's check, then the rechecks, then the timing, alone.
#pragma once

#include <vector>

#include "execute/command_runner.h"
#include "execute/plan.h"
#include "model/capture.h"
#include "run/listener.h"
#include "run/surprise.h"
#include "store/runs.h"

namespace assay {

struct RunOutcome {
  std::vector<Result> results;
  std::vector<ModeCaptures> captures;
};

// After an interrupt, or trouble with one benchmark, what did not finish has the verdict `error`.
RunOutcome run_plan(const Plan& plan, const RunFolder& folder, const RunListener& listener,
                    CommandRunner& runner, const IsSurprising& is_surprising = {});

}  // namespace assay
