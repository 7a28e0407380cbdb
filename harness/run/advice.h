// What to do about a result: the next command to type, and lines for the rule.
#pragma once

#include "execute/plan.h"
#include "judge/mode_judge.h"
#include "judge/result.h"

namespace assay {

Advice advice_for(const Observation& seen, const ModeJudge& judge, const Plan& plan);

}  // namespace assay
