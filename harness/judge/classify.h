// The verdict, as one pure function of what was observed.
#pragma once

#include <optional>
#include <string>

#include "judge/observation.h"

namespace assay {

Verdict classify(const Observation& seen);

// One sentence.
std::string reason_for(Verdict verdict, const Observation& seen);

// The reason of a performance mode, beside a compared one with this verdict.
std::string why_not_timed(const std::string& mode, Verdict verdict);

// Whether the verdict cannot be given before the reference has shown that it agrees with itself.
bool needs_rerun(const Observation& seen);

struct AgreesWithBaseline {
  bool reference = false;
  bool candidate = false;
};

// Nothing if the baseline cannot tell.
std::optional<Moved> who_moved(AgreesWithBaseline agrees);

}  // namespace assay
