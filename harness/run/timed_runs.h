#pragma once

#include "execute/benchmark_builds.h"
#include "judge/mode_judge.h"

namespace assay {

// Times one mode for one slot, and tells the judge the timing or the run that went wrong. The
// caller sees to it that nothing else is running.
void time_mode(const Plan& plan, const Benchmark& benchmark, size_t slot, Sides& sides,
               ModeJudge& judge);

}  // namespace assay
