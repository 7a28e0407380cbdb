// The verdict, as one pure function of what was observed.
#pragma once

#include <optional>
#include <string>

#include "judge/observation.h"

namespace assay {

Verdict classify(const Observation& seen);

// The one sentence that reports show beside the verdict.
std::string reason_for(Verdict verdict, const Observation& seen);

// Why a performance mode is skipped when the compared `mode` ended with that verdict.
std::string why_not_timed(const std::string& mode, Verdict verdict);

// Whether the verdict cannot be given before the reference has shown that it agrees with itself.
bool needs_rerun(const Observation& seen);

struct AgreesWithBaseline {
  bool reference = false;
  bool candidate = false;
};

// In a mismatch, the side that no longer agrees with the baseline. Nothing if both still do.
std::optional<Moved> who_moved(AgreesWithBaseline agrees);

}  // namespace assay
