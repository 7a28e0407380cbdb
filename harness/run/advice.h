// What to do about a result: the next command to type, and lines for the rule.
#pragma once

#include "execute/plan.h"
#include "model/capture.h"

namespace assay {

struct ResultContext {
  const Plan& plan;
  const Benchmark& benchmark;
  const Mode& mode;
  const ModeCaptures* captures;
};

void add_advice(Result& result, const ResultContext& context);

}  // namespace assay
