// Judges what a mutant printed as a candidate's output would be, and says why it got through.
#pragma once

#include <optional>
#include <string>

#include "audit/audit.h"
#include "judge/reference_lab.h"

namespace assay {

// Why this run would fail as a candidate under `policy`, if it would.
std::optional<std::string> why_rejected(const ModeRuns& clean, const Capture& capture,
                                        const Policy& policy,
                                        const RoundingRuns* rounding = nullptr);

// The same for another run of the reference itself.
std::optional<std::string> why_not_repeated(const ModeRuns& clean, const Capture& capture);

struct HiddenChange {
  Cover cover = Cover::kNotShown;
  std::string reason;
};

// For a run that `policy` did not reject: the step or the tolerance that hid a change, if any.
std::optional<HiddenChange> what_hid_change(const ModeRuns& clean, const Capture& capture,
                                            const Policy& policy, const RoundingRuns* rounding);

}  // namespace assay
