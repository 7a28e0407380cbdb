// The one place in which a result is made.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "judge/observation.h"
#include "model/report.h"
#include "timing/slowdown_gate.h"

namespace assay {

// What to do about a result.
struct Advice {
  std::string next;                              // the command to type
  std::string suggestion;                        // lines for the rule
  std::map<std::string, std::string> reproduce;  // the command for each side
};

int status_of(Verdict verdict, bool has_candidate, const Gates& gates);

Result result_of(Observation seen, const Gates& gates, Advice advice = {});

// What --max-slowdown holds against it, if anything.
std::optional<GateBreach> slowdown_breach(const Observation& seen, const Gates& gates);

}  // namespace assay
